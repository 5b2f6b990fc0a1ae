package flinkbook.helper.jobs;

import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.CompletableFuture;

/** A cluster's handle on one job. */
public interface JobControl {

    String id();

    CompletableFuture<Ending> ending();

    /** Whether the tasks have opened their functions and are ready for records. */
    boolean isRunning();

    /** Called a few times a second, to refresh what the other methods answer. It must not block. */
    void poll();

    OptionalLong checkpoints();

    List<String> notes();

    void cancel();

    CompletableFuture<String> stopWithSavepoint(Optional<String> directory);

    /** Whether the job would run on after the kernel has gone. */
    boolean outlivesKernel();
}
