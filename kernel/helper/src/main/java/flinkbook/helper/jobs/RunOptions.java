package flinkbook.helper.jobs;

import java.time.Duration;
import java.util.Optional;

/**
 * The options of {@code %%run}.
 *
 * @param detached whether a job on a real cluster runs on after the kernel ends
 * @param savepoint what the job resumes from
 */
public record RunOptions(
        Optional<Duration> time, long lines, boolean background, boolean detached, Optional<String> savepoint) {
    public static final RunOptions NONE =
            new RunOptions(Optional.empty(), Long.MAX_VALUE, false, false, Optional.empty());
}
