package flinkbook.helper.model;

import java.time.Duration;
import java.util.List;
import java.util.OptionalLong;

/**
 * How a job is doing.
 *
 * @param checkpoints how many have completed; empty when checkpointing is off
 * @param restarts the latest ones
 * @param notes what else the user should know: why it stopped, what it resumed from
 */
public record Status(State state, Duration time, OptionalLong checkpoints, List<Restart> restarts, List<String> notes) {

    /** Where a job is in its life. */
    public enum State {
        RUNNING,
        FINISHED,
        STOPPED,
        FAILED
    }
}
