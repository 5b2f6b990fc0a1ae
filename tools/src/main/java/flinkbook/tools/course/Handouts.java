package flinkbook.tools.course;

import flinkbook.tools.Places;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import picocli.CommandLine;

/** Runs notebooks and writes a page for each, or writes the students' copies. It never changes a notebook. */
@CommandLine.Command(
        name = "handouts",
        description = "Run notebooks, and write an index and a self-contained HTML page for each.")
public final class Handouts implements Callable<Integer> {
    private static final int MAX_KERNELS = 4;

    @CommandLine.Option(names = "--out", paramLabel = "DIR", description = "Where to write. Default: handouts.")
    Path out = Path.of("handouts");

    @CommandLine.Option(
            names = "--solutions",
            description = "The instructor's edition, with the solutions and their output.")
    boolean solutions;

    @CommandLine.Option(
            names = "--notebooks",
            description =
                    "Write copies for students to work in, with their data, instead of pages. A file that is there is kept.")
    boolean notebooks;

    @CommandLine.Option(
            names = "--timeout",
            paramLabel = "SECONDS",
            description = "How long a cell may run. Default: 60.")
    int timeout = 60;

    @CommandLine.Parameters(
            paramLabel = "NOTEBOOK",
            description = "Notebooks, or one folder with a contents.ipynb. Default: the course.")
    List<Path> given = new ArrayList<>();

    private final List<String> problems = new CopyOnWriteArrayList<>();

    @Override
    public Integer call() throws IOException, InterruptedException {
        boolean wholeCourse = given.isEmpty() || (given.size() == 1 && Files.isDirectory(given.get(0)));
        Course course = wholeCourse
                ? Course.in(given.isEmpty() ? Places.content().resolve("notebooks") : given.get(0))
                : new Course(
                        out.toAbsolutePath().normalize().resolve("index"),
                        given.stream()
                                .map(file -> file.toAbsolutePath().normalize())
                                .distinct()
                                .toList());
        Files.createDirectories(out);
        if (notebooks) {
            new StudentCopies(out.toAbsolutePath().normalize(), solutions).write(course, wholeCourse);
            return 0;
        }
        Pages pages = new Pages(course);
        pages.write(runAll(course, pages), wholeCourse, out);
        System.out.println("Wrote " + out.toAbsolutePath().normalize().resolve("index.html"));
        problems.forEach(System.err::println);
        return problems.isEmpty() ? 0 : 1;
    }

    private List<Notebook> runAll(Course course, Pages pages) throws IOException {
        NotebookRun runner = new NotebookRun(Places.kernel(), Duration.ofSeconds(timeout));
        AtomicInteger done = new AtomicInteger();
        ExecutorService kernels = Executors.newFixedThreadPool(
                Math.min(MAX_KERNELS, Runtime.getRuntime().availableProcessors()));
        try {
            List<CompletableFuture<Optional<Notebook>>> runs = course.chapters().stream()
                    .map(file -> CompletableFuture.supplyAsync(() -> run(file, runner), kernels)
                            .whenComplete((notebook, failure) -> System.out.printf(
                                    "[%d/%d] %s%n",
                                    done.incrementAndGet(), course.chapters().size(), pages.nameOf(file))))
                    .toList();
            return runs.stream().flatMap(run -> run.join().stream()).toList();
        } finally {
            kernels.shutdownNow();
        }
    }

    private Optional<Notebook> run(Path file, NotebookRun runner) {
        try {
            Notebook notebook = Notebook.read(file);
            runner.run(notebook, cell -> solutions || !cell.hasTag("solution"))
                    .ifPresent(problem -> problems.add(file + ": " + problem));
            notebook.removeCells(cell -> !solutions && cell.hasTag("solution"));
            return Optional.of(notebook);
        } catch (IllegalStateException | IOException e) {
            problems.add(Objects.toString(e.getMessage(), e.toString()));
            return Optional.empty();
        }
    }
}
