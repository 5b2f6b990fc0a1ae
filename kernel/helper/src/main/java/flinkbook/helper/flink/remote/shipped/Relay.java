package flinkbook.helper.flink.remote.shipped;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.apache.flink.runtime.jobgraph.OperatorID;
import org.apache.flink.runtime.operators.coordination.CoordinationRequest;
import org.apache.flink.runtime.operators.coordination.CoordinationRequestHandler;
import org.apache.flink.runtime.operators.coordination.CoordinationResponse;
import org.apache.flink.runtime.operators.coordination.OperatorCoordinator;
import org.apache.flink.runtime.operators.coordination.OperatorEvent;
import org.jspecify.annotations.Nullable;

/**
 * Hands printed records from a print's subtasks to the notebook. It lives in the JobManager, where the REST API can
 * reach it. A subtask's batch is answered only when the notebook comes back for more, so no line is lost at the end of
 * a job and memory stays bounded. If the notebook stays away, batches are dropped, and the job runs on.
 */
public final class Relay implements OperatorCoordinator, CoordinationRequestHandler {
    private static final Duration ABSENT_AFTER = Duration.ofSeconds(8);

    /** From a subtask. */
    public record Batch(int subtask, int parallelism, List<String> records) implements CoordinationRequest {}

    /** From the notebook. */
    public record Fetch() implements CoordinationRequest {}

    /** To the notebook. */
    public record Batches(List<Batch> batches) implements CoordinationResponse {}

    /** How Flink makes a relay. */
    record Maker(OperatorID operator) implements OperatorCoordinator.Provider {
        @Override
        public OperatorID getOperatorId() {
            return operator;
        }

        @Override
        public OperatorCoordinator create(Context context) {
            return new Relay();
        }
    }

    private static final Batches NOTHING = new Batches(List.of());

    private final List<Batch> waiting = new ArrayList<>();
    private CompletableFuture<CoordinationResponse> taken = new CompletableFuture<>();
    private long fetchedAt = System.nanoTime();

    @Override
    public CompletableFuture<CoordinationResponse> handleCoordinationRequest(CoordinationRequest request) {
        if (request instanceof Batch batch) {
            if (System.nanoTime() - fetchedAt > ABSENT_AFTER.toNanos()) {
                return CompletableFuture.completedFuture(NOTHING);
            }
            waiting.add(batch);
            return taken.copy().completeOnTimeout(NOTHING, ABSENT_AFTER.toMillis(), TimeUnit.MILLISECONDS);
        }
        Batches batches = new Batches(List.copyOf(waiting));
        waiting.clear();
        fetchedAt = System.nanoTime();
        taken.complete(NOTHING);
        taken = new CompletableFuture<>();
        return CompletableFuture.completedFuture(batches);
    }

    @Override
    public void checkpointCoordinator(long checkpoint, CompletableFuture<byte[]> state) {
        state.complete(new byte[0]);
    }

    // Printing has no state and no events, so the rest of a coordinator's life is nothing to it.

    @Override
    public void start() {}

    @Override
    public void close() {}

    @Override
    public void handleEventFromOperator(int subtask, int attempt, OperatorEvent event) {}

    @Override
    public void notifyCheckpointComplete(long checkpoint) {}

    @Override
    public void resetToCheckpoint(long checkpoint, byte @Nullable [] state) {}

    @Override
    public void subtaskReset(int subtask, long checkpoint) {}

    @Override
    public void executionAttemptFailed(int subtask, int attempt, @Nullable Throwable reason) {}

    @Override
    public void executionAttemptReady(int subtask, int attempt, SubtaskGateway gateway) {}
}
