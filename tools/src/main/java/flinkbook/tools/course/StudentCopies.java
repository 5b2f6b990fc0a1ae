package flinkbook.tools.course;

import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;

/**
 * Writes notebooks without solutions or outputs, with their data. A student's work may be there, so nothing is
 * overwritten.
 */
final class StudentCopies {
    private final Path out;
    private final boolean keepSolutions;
    private int written;
    private int kept;

    StudentCopies(Path out, boolean keepSolutions) {
        this.out = out;
        this.keepSolutions = keepSolutions;
    }

    void write(Course course, boolean wholeCourse) throws IOException {
        List<Path> files = Stream.concat(
                        wholeCourse ? Stream.of(course.contents()) : Stream.of(), course.chapters().stream())
                .toList();
        Path root = files.get(0).resolveSibling("");
        for (Path file : files) {
            while (!file.startsWith(root)) {
                root = root.resolve("..").normalize();
            }
        }
        for (Path file : files) {
            Notebook notebook = Notebook.read(file);
            notebook.removeCells(cell ->
                    (!keepSolutions && cell.hasTag("solution")) || cell.id().equals(Course.NAVIGATION));
            notebook.clearOutputs();
            boolean linked = wholeCourse && !file.equals(course.contents());
            put(
                    root.relativize(file),
                    (linked ? course.withNavigation(notebook) : notebook).text().getBytes(StandardCharsets.UTF_8));
        }
        for (Path data : files.stream()
                .map(file -> file.resolveSibling("data"))
                .distinct()
                .filter(Files::isDirectory)
                .toList()) {
            for (File file : FileUtils.listFiles(data.toFile(), null, true)) {
                put(root.relativize(file.toPath()), Files.readAllBytes(file.toPath()));
            }
        }
        System.out.printf("Wrote %d files to %s, and kept %d that were there.%n", written, out, kept);
    }

    private void put(Path relative, byte[] content) throws IOException {
        Path file = out.resolve(relative);
        Files.createDirectories(file.resolveSibling(""));
        try {
            Files.write(file, content, StandardOpenOption.CREATE_NEW);
            written++;
        } catch (FileAlreadyExistsException e) {
            kept++;
        }
    }
}
