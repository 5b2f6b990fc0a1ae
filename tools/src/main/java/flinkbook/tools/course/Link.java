package flinkbook.tools.course;

import flinkbook.tools.Places;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.concurrent.Callable;
import picocli.CommandLine;

/** Brings each chapter's last cell into line with the contents. */
@CommandLine.Command(
        name = "link",
        description = "Rewrite each chapter's previous and next links, after a change to contents.ipynb.")
public final class Link implements Callable<Integer> {

    @CommandLine.Parameters(
            arity = "0..1",
            paramLabel = "DIR",
            description = "The course's folder. Default: notebooks.")
    Path folder = Places.content().resolve("notebooks");

    @Override
    public Integer call() throws IOException {
        Course course = Course.in(folder);
        for (Path file : course.chapters()) {
            Notebook linked = course.withNavigation(Notebook.read(file));
            if (!linked.json().equals(Notebook.read(file).json())) {
                // Written beside it and moved, so that a full disk cannot leave half a notebook.
                Path fresh = Files.writeString(file.resolveSibling(file.getFileName() + ".new"), linked.text());
                Files.move(fresh, file, StandardCopyOption.ATOMIC_MOVE);
                System.out.println("Linked " + file);
            }
        }
        return 0;
    }
}
