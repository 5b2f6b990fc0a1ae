package flinkbook.helper.flink.cluster;

import flinkbook.api.UserError;
import flinkbook.helper.capture.Recording;
import flinkbook.helper.flink.Launched;
import flinkbook.helper.flink.Submission;
import flinkbook.helper.flink.probe.JobLoader;
import flinkbook.helper.flink.probe.Probes;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.flink.api.common.JobID;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.RestOptions;
import org.apache.flink.runtime.jobgraph.JobGraph;
import org.apache.flink.runtime.util.EnvironmentInformation;
import org.apache.flink.streaming.api.graph.StreamGraph;
import org.apache.flink.util.NetUtils;
import org.jspecify.annotations.Nullable;

/** The one MiniCluster of a kernel. It starts in the background, and again if it has died. */
public final class WarmCluster {
    public static final int MAX_PARALLELISM = 128;
    static final int SLOTS = 2 * MAX_PARALLELISM;

    private final Map<JobID, LocalJob> running = new ConcurrentHashMap<>();
    private @Nullable NotebookMiniCluster cluster;

    public void startInBackground(Runnable then) {
        Thread starter = new Thread(
                () -> {
                    started();
                    then.run();
                },
                "flinkbook-cluster-start");
        starter.setDaemon(true);
        starter.start();
    }

    private synchronized NotebookMiniCluster started() {
        if (cluster == null || !cluster.isRunning()) {
            cluster = NotebookMiniCluster.launch(id -> Optional.ofNullable(running.get(id)));
        }
        return cluster;
    }

    public Launched submit(Submission submission) throws Exception {
        JobGraph graph = submission.jobGraph();
        requireRoomFor(graph);
        Recording recording = submission.recording(graph);
        JobLoader loader = new JobLoader(submission.loader(), graph.getClasspaths(), recording);
        if (submission.pipeline() instanceof StreamGraph) {
            Probes.attach(graph, recording, submission.loader());
        }
        graph.setClasspaths(List.of(NotebookMiniCluster.classPathOf(graph.getJobID())));
        NotebookMiniCluster on = started();
        Configuration settings = submission.configuration();
        LocalJob job = new LocalJob(on, graph, settings, loader, recording);
        if (settings.contains(RestOptions.BIND_PORT)) {
            loader.tasks()
                    .notes()
                    .add("Flink's Web UI is at "
                            + webUi(NetUtils.getPortRangeFromString(settings.get(RestOptions.BIND_PORT))
                                    .next()));
        }
        running.put(graph.getJobID(), job);
        return job.launch(() -> running.remove(graph.getJobID()));
    }

    private void requireRoomFor(JobGraph graph) {
        int parallelism = graph.getMaximumParallelism();
        if (parallelism > MAX_PARALLELISM) {
            throw new UserError(
                    "This job asks for a parallelism of " + parallelism + ", and the notebook's cluster allows "
                            + MAX_PARALLELISM + ". Lower it, or send the job to a real cluster with %flink connect.");
        }
        int needed = Submission.slotsFor(graph);
        if (needed > freeSlots()) {
            throw new UserError("This job needs " + needed + " slots, and " + freeSlots() + " of " + SLOTS
                    + " are free. %flink cancel ends the running jobs.");
        }
    }

    private int freeSlots() {
        return SLOTS - running.values().stream().mapToInt(LocalJob::slots).sum();
    }

    /** Serves the Web UI on this port if it is free, else on any. */
    public URI webUi(int port) {
        return started().webUi(port);
    }

    public String describe() {
        return "Flink " + EnvironmentInformation.getVersion() + " in this kernel, " + freeSlots() + " of " + SLOTS
                + " slots free";
    }
}
