package flinkbook.helper.magics;

import flinkbook.api.SourceLine;
import flinkbook.api.UserError;
import flinkbook.helper.flink.cluster.FlinkLog;
import flinkbook.helper.jobs.Clusters;
import flinkbook.helper.jobs.Job;
import flinkbook.helper.jobs.Jobs;
import flinkbook.helper.services.FlinkCluster;
import flinkbook.helper.view.JobView;
import flinkbook.helper.view.Picture;
import flinkbook.helper.view.TableView;
import flinkbook.helper.view.Texts;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.ExecutionException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.dflib.jjava.jupyter.kernel.BaseKernel;
import org.dflib.jjava.jupyter.kernel.display.DisplayData;
import org.dflib.jjava.jupyter.kernel.magic.LineMagic;

/** {@code %flink} shows the cluster and its jobs, and its subcommands manage them. */
public record FlinkMagic(Clusters clusters, Jobs jobs) implements LineMagic<DisplayData, BaseKernel> {
    private static final Pattern ADDRESS =
            Pattern.compile("(?:http://)?([\\w.-]+|\\[[\\p{XDigit}:]+])(?::(\\d{1,5}))?/?");
    private static final String USAGE =
            "%flink takes nothing, or one of: cancel [JOB], savepoint [DIR], ui, connect HOST:PORT, local.";

    @Override
    public DisplayData eval(BaseKernel kernel, List<String> args) throws InterruptedException, ExecutionException {
        String rest = args.stream().skip(1).collect(Collectors.joining(" "));
        Picture answer =
                switch (args.isEmpty() ? "" : args.get(0)) {
                    case "" -> status();
                    case "cancel" -> cancel(rest);
                    case "savepoint" -> savepoint(rest);
                    case "ui" -> JobView.link("Flink's Web UI is at", clusters.webUi());
                    case "connect" -> connect(rest);
                    case "local" -> local();
                    default -> throw new UserError(USAGE);
                };
        return answer.display();
    }

    private Picture status() {
        List<List<String>> rows = jobs.running().stream()
                .map(entry -> List.of(
                        entry.job().name(),
                        entry.control().id(),
                        SourceLine.placeOf(entry.job().cell()),
                        entry.job().state().toString(),
                        Texts.duration(entry.job().status().time()),
                        Texts.number(entry.job().lineCount())))
                .toList();
        String caption = clusters.describe() + ".\nLog: " + FlinkLog.file() + "\n" + Texts.count(rows.size(), "job")
                + " running.";
        return TableView.of(
                caption,
                rows.isEmpty() ? List.of() : List.of("job", "id", "started in", "state", "time", "lines"),
                rows);
    }

    private Picture cancel(String which) {
        int count = jobs.stop(
                entry -> entry.control().id().startsWith(which)
                        || entry.job().name().equals(which),
                "Cancelled.");
        if (count == 0 && !which.isEmpty()) {
            throw new UserError("No running job has the name or id " + which + ". %flink lists them.");
        }
        return JobView.note("Cancelled " + Texts.count(count, "job") + ".");
    }

    private Picture savepoint(String directory) throws InterruptedException, ExecutionException {
        List<Jobs.Running> running = jobs.running();
        if (running.isEmpty()) {
            throw new UserError("No job is running. Start one with %%run --background.");
        }
        Job job = running.get(running.size() - 1).job();
        String path = directory.isEmpty() ? job.stopWithSavepoint() : job.stopWithSavepoint(directory);
        return JobView.note(
                "Stopped " + job.name() + " with the savepoint " + path + ". %%run --resume starts a job from it.");
    }

    private Picture connect(String given) {
        String text = given.isEmpty() ? FlinkCluster.runningAddress().orElse("") : given;
        Matcher address = ADDRESS.matcher(text);
        int port = address.matches() ? Integer.parseInt(Objects.toString(address.group(2), "8081")) : -1;
        if (port < 1 || port > 65_535) {
            throw new UserError(
                    "%flink connect takes the address of a cluster's REST port, as in: %flink connect localhost:8081");
        }
        clusters.connect(address.group(1), port);
        return JobView.note("Jobs now go to " + clusters.describe() + ".");
    }

    private Picture local() {
        clusters.disconnect();
        return JobView.note("Jobs now go to " + clusters.describe() + ".");
    }
}
