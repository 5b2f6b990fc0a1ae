package flinkbook.helper.flink;

import flinkbook.api.CellListener;
import flinkbook.api.CellRun;
import flinkbook.api.Notebook;
import flinkbook.api.UserError;
import flinkbook.helper.jobs.Jobs;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.flink.api.dag.Transformation;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.graph.StreamGraph;
import org.apache.flink.streaming.api.graph.StreamNode;

/**
 * Keeps a job that is built over several cells equal to the code on screen. Running a cell again takes back what it
 * added to an environment, running {@code execute()} again puts back what it used up, and a job with a part that is out
 * of date is refused. Flink numbers transformations in order, which tells the cell that made each.
 */
final class Steps implements CellListener {
    private static final Pattern SINK = Pattern.compile("\\.(print|printToErr|addSink|sinkTo|writeAs\\w+)\\s*\\(");

    /** What one run of a cell added to an environment and left there. */
    private record Part(CellRun run, CellRun envMadeIn, StreamExecutionEnvironment env, List<Transformation<?>> added) {

        boolean isPending() {
            return env.getTransformations().contains(added.get(0));
        }

        void withdraw() {
            env.getTransformations().removeAll(added);
        }

        void restore() {
            env.getTransformations().addAll(added);
            env.getTransformations().sort(Comparator.comparingInt(Transformation::getId));
        }
    }

    private final Notebook notebook;
    private final Jobs jobs;
    private final NavigableMap<Integer, CellRun> runsByFirstId = new TreeMap<>();
    private final Map<StreamExecutionEnvironment, CellRun> madeIn = new HashMap<>();
    private final List<Part> parts = new ArrayList<>();
    /** For each cell that executed parts, the runs that had built them. */
    private final Map<CellRun, Set<CellRun>> executed = new HashMap<>();

    private Set<CellRun> builders = Set.of();
    private List<Part> pendingAtStart = List.of();
    private List<Part> restored = List.of();
    private int firstId;

    Steps(Notebook notebook, Jobs jobs) {
        this.notebook = notebook;
        this.jobs = jobs;
    }

    @Override
    public synchronized void started(CellRun cell) {
        firstId = Transformation.getNewNodeId();
        runsByFirstId.put(firstId, cell);
        List<Part> superseded =
                parts.stream().filter(part -> !isCurrent(part.run())).toList();
        superseded.forEach(Part::withdraw);
        parts.removeAll(superseded);

        Optional<CellRun> earlier = executed.keySet().stream()
                .filter(run -> run.latest().equals(cell))
                .findFirst();
        builders = earlier.map(executed::remove).orElse(Set.of()).stream()
                .filter(run -> !run.deleted())
                .map(CellRun::latest)
                .collect(Collectors.toSet());
        // Without cell ids, a second cell that reads env.execute() looks like a repeat, unless it has parts of its own.
        if (!cell.identified() && parts.stream().anyMatch(part -> part.isPending() && !builders.contains(part.run()))) {
            builders = Set.of();
        }
        restored = parts.stream()
                .filter(part -> builders.contains(part.run()) && !part.isPending())
                .toList();
        restored.forEach(Part::restore);
        pendingAtStart = parts.stream().filter(Part::isPending).toList();
    }

    @Override
    public void interrupted(CellRun cell) {
        // The cell's end does all there is to do.
    }

    @Override
    public synchronized void ended(CellRun cell) {
        Set<CellRun> used = pendingAtStart.stream()
                .filter(part -> !part.isPending())
                .map(Part::run)
                .collect(Collectors.toCollection(HashSet::new));
        if (cell.failed()) {
            used.addAll(builders);
        }
        if (!used.isEmpty()) {
            executed.put(cell, used);
        }
        restored.forEach(Part::withdraw);
        if (Transformation.getNewNodeId() == firstId + 1) {
            runsByFirstId.remove(firstId);
        } else if (!cell.failed()
                && !jobs.startedAnyIn(cell)
                && SINK.matcher(cell.source()).find()
                && !cell.source().contains("getExecutionPlan")) {
            jobs.note("Nothing has run yet: this cell only describes the job. env.execute() runs it.");
        }
        Set<StreamExecutionEnvironment> envs = environments();
        madeIn.keySet().retainAll(envs);
        for (StreamExecutionEnvironment env : envs) {
            List<Transformation<?>> added = env.getTransformations().stream()
                    .filter(step -> step.getId() > firstId)
                    .toList();
            Part part = new Part(cell, madeIn.computeIfAbsent(env, made -> cell), env, added);
            if (cell.failed()) {
                part.withdraw();
            } else if (!added.isEmpty()) {
                parts.add(part);
            }
        }
    }

    private Set<StreamExecutionEnvironment> environments() {
        Set<StreamExecutionEnvironment> envs = new HashSet<>();
        for (Object value : notebook.variableValues()) {
            if (value instanceof StreamExecutionEnvironment env) {
                envs.add(env);
            } else if (value instanceof DataStream<?> stream) {
                envs.add(stream.getExecutionEnvironment());
            }
        }
        return envs;
    }

    private static boolean isCurrent(CellRun run) {
        return run.latest().equals(run) && !run.deleted();
    }

    /** Refuses a job that is not what the cells now say. The configuration tells which environment it came from. */
    synchronized void requireCurrent(StreamGraph graph, Configuration configuration) {
        CellRun cell = notebook.currentCell();
        Set<CellRun> repeat = new HashSet<>(cell.outdated());
        for (StreamNode node : graph.getStreamNodes()) {
            CellRun run = runOf(node);
            if (isCurrent(run)) {
                repeat.addAll(run.outdated());
                node.getInEdges().stream()
                        .map(graph::getSourceVertex)
                        .filter(input -> !runOf(input).latest().equals(runOf(input)))
                        .forEach(input -> addFor(graph, input, run, repeat));
            }
        }
        pendingAtStart.stream()
                .filter(part -> !part.isPending())
                .forEach(part -> repeat.addAll(part.run().outdated()));
        madeIn.keySet().stream()
                .filter(env -> env.getConfiguration() == configuration)
                .forEach(env -> repeat.addAll(leftBehind(env)));
        repeat.remove(cell);
        if (!repeat.isEmpty()) {
            throw UserError.runAgain("Part of this job was built from code or values that have changed since.", repeat);
        }
    }

    /** The cells to repeat because an operator of {@code user} reads from one that an earlier run made. */
    private void addFor(StreamGraph graph, StreamNode input, CellRun user, Set<CellRun> repeat) {
        CellRun latest = runOf(input).latest();
        repeat.add(user);
        if (latest.equals(user)) {
            // As in `stream = stream.map(...)`, run twice: only the cell that first made the stream can undo it.
            StreamNode origin = input;
            while (runOf(origin).latest().equals(user) && !origin.getInEdges().isEmpty()) {
                origin = graph.getSourceVertex(origin.getInEdges().get(0));
            }
            repeat.add(runOf(origin).latest());
        } else if (latest.failed()) {
            repeat.add(latest);
        }
    }

    /** The cells whose parts belong in this environment's job, but hang on an earlier environment or failed. */
    private Set<CellRun> leftBehind(StreamExecutionEnvironment env) {
        CellRun maker = Objects.requireNonNull(madeIn.get(env)).latest();
        List<Part> behind = parts.stream()
                .filter(part -> !part.env().equals(env)
                        && part.envMadeIn().latest().equals(maker)
                        && !part.envMadeIn().equals(madeIn.get(env)))
                .filter(part -> builders.contains(part.run()) || part.isPending())
                .toList();
        // Without ids, an edited cell looks like a new one, and the old one could never be run again.
        parts.removeIf(part -> behind.contains(part) && !part.run().identified());
        return Stream.concat(behind.stream().map(Part::run), builders.stream().filter(CellRun::failed))
                .collect(Collectors.toSet());
    }

    synchronized Set<CellRun> missingForEmptyJob() {
        CellRun cell = notebook.currentCell();
        Set<CellRun> repeat = new HashSet<>();
        madeIn.forEach((env, maker) -> {
            if (!maker.equals(cell)) {
                repeat.addAll(leftBehind(env));
            }
        });
        if (repeat.isEmpty()) {
            parts.stream()
                    .filter(part -> madeIn.containsKey(part.env()) && !cell.equals(madeIn.get(part.env())))
                    .map(Part::run)
                    .forEach(repeat::add);
        }
        repeat.remove(cell);
        return repeat;
    }

    private CellRun runOf(StreamNode node) {
        Map.Entry<Integer, CellRun> entry = runsByFirstId.floorEntry(node.getId());
        return entry == null ? notebook.currentCell() : entry.getValue();
    }
}
