package flinkbook.helper.flink;

import flinkbook.api.CellRun;
import flinkbook.api.Notebook;
import flinkbook.helper.capture.JobStream;
import flinkbook.helper.flink.cluster.WarmCluster;
import flinkbook.helper.flink.remote.RemoteCluster;
import flinkbook.helper.jobs.Clusters;
import flinkbook.helper.jobs.Job;
import flinkbook.helper.jobs.Jobs;
import flinkbook.helper.jobs.RunOptions;
import java.net.URI;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.apache.flink.api.dag.Pipeline;
import org.apache.flink.api.java.ExecutionEnvironment;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.DeploymentOptions;
import org.apache.flink.configuration.RestOptions;
import org.apache.flink.core.execution.JobClient;
import org.apache.flink.core.execution.PipelineExecutor;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.graph.StreamGraph;
import org.jspecify.annotations.Nullable;

/**
 * The kernel's Flink: starts the cluster, and sends each job to it or to the cluster that the notebook connected to.
 */
public final class Flink implements PipelineExecutor, Clusters {
    /** The same on every machine, so that handouts match. */
    private static final int DEFAULT_PARALLELISM = 4;

    private final Notebook notebook;
    private final Jobs jobs;
    private final Steps steps;
    private final WarmCluster local = new WarmCluster();
    private volatile @Nullable RemoteCluster connected;

    public Flink(Notebook notebook, Jobs jobs) {
        this.notebook = notebook;
        this.jobs = jobs;
        this.steps = new Steps(notebook, jobs);
    }

    public void start() {
        local.startInBackground(
                () -> WarmUp.run(local, () -> notebook.currentCell().count() == 0));
        StreamExecutionEnvironment.setDefaultLocalParallelism(DEFAULT_PARALLELISM);
        ExecutionEnvironment.setDefaultLocalParallelism(DEFAULT_PARALLELISM);
        NotebookExecutorFactory.sendJobsTo(this);
        notebook.listen(steps);
    }

    /** The cells to run again before {@code execute()} has something to run. */
    public Set<CellRun> cellsToRepeat() {
        return steps.missingForEmptyJob();
    }

    @Override
    public CompletableFuture<JobClient> execute(Pipeline pipeline, Configuration given, ClassLoader ignored)
            throws Exception {
        ClassLoader loader = Thread.currentThread().getContextClassLoader();
        RunOptions options = jobs.options();
        Configuration configuration = new Configuration(given);
        if (pipeline instanceof StreamGraph graph) {
            steps.requireCurrent(graph, given);
        }
        options.savepoint()
                .ifPresent(savepoint -> Savepoints.resumeFrom(
                        savepoint, configuration, notebook.userClasses(loader).keySet()));
        Submission submission = new Submission(pipeline, configuration, loader, options.lines());
        RemoteCluster remote = "remote".equalsIgnoreCase(given.get(DeploymentOptions.TARGET))
                ? RemoteCluster.at(given.get(RestOptions.ADDRESS), given.get(RestOptions.PORT), notebook)
                : connected;
        Set<String> brokers = remote == null ? Brokers.requireReachable(pipeline) : Set.of();
        JobStream.install();
        Launched launched = remote == null ? local.submit(submission) : remote.submit(submission);
        Job job = jobs.watch(launched.recording(), launched.control(), brokers);
        return CompletableFuture.completedFuture(new NotebookJobClient(launched.client(), job, options.background()));
    }

    @Override
    public void connect(String host, int port) {
        connected = RemoteCluster.at(host, port, notebook);
    }

    @Override
    public void disconnect() {
        connected = null;
    }

    @Override
    public String describe() {
        RemoteCluster remote = connected;
        return remote == null ? local.describe() : remote.describe();
    }

    @Override
    public URI webUi() {
        RemoteCluster remote = connected;
        return remote == null ? local.webUi(0) : remote.address();
    }
}
