package flinkbook.tests.tools;

import static org.assertj.core.api.Assertions.assertThat;

import flinkbook.tests.kit.Machine;
import flinkbook.tools.course.Course;
import flinkbook.tools.course.Notebook;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class CourseTest {
    private final Course course = Course.in(Machine.notebooks());

    @Test
    void theContentsListEveryChapterAndEachHasATest() throws IOException {
        try (Stream<Path> files = Files.walk(Machine.notebooks());
                Stream<Path> tests =
                        Files.list(Machine.checkout().resolve("tests/src/test/java/flinkbook/tests/chapters"))) {
            assertThat(files.filter(file -> file.toString().endsWith(".ipynb")
                            && !file.toString().contains(".ipynb_checkpoints")
                            && !file.equals(course.contents())))
                    .containsExactlyInAnyOrderElementsOf(course.chapters());
            StringBuilder code = new StringBuilder();
            for (Path test : tests.toList()) {
                code.append(Files.readString(test));
            }
            assertThat(course.chapters())
                    .filteredOn(chapter -> !code.toString()
                            .contains(chapter.getParent().getFileName() + "/"
                                    + Notebook.read(chapter).name() + "\""))
                    .isEmpty();
        }
    }

    @Test
    void eachChaptersLinksFollowTheContentsAndLeadSomewhere() {
        for (Path file : course.chapters()) {
            assertThat(course.withNavigation(Notebook.read(file)).json())
                    .as("%s, after ./flinkbook link", file)
                    .isEqualTo(Notebook.read(file).json());
            Pattern.compile("]\\(([^):#]+\\.ipynb)")
                    .matcher(Notebook.read(file).text())
                    .results()
                    .forEach(link ->
                            assertThat(file.resolveSibling(link.group(1))).exists());
        }
    }
}
