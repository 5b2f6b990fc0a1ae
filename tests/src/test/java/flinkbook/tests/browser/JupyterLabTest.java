package flinkbook.tests.browser;

import static org.assertj.core.api.Assertions.assertThat;

import flinkbook.tests.kit.Kernel;
import flinkbook.tests.kit.Machine;
import flinkbook.tools.course.Notebook;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.By;

class JupyterLabTest {

    @Test
    void aLearnerRunsAChapterExportsItAndStopsAnEndlessJob(@TempDir Path folder) throws Exception {
        Path chapter = Files.copy(
                Machine.notebooks().resolve("4-partitioning/partition-custom.ipynb"), folder.resolve("chapter.ipynb"));
        Files.writeString(
                folder.resolve("endless.ipynb"),
                OneCell.notebook(
                        Kernel.ENV
                                + "env.fromSequence(1, Long.MAX_VALUE).map(n -> { Thread.sleep(50); return n; }).print();\nenv.execute();"));
        try (Lab lab = new Lab(folder)) {
            lab.open("chapter.ipynb");
            lab.command("notebook:run-all-cells");
            lab.await(() ->
                    lab.texts(".fb-status").stream().anyMatch(status -> status.contains("finished · solution 1")));
            assertThat(lab.texts(".fb-lanes th span").subList(0, 4)).containsExactly("1>", "2>", "3>", "4>");
            assertThat(lab.texts(".jp-OutputArea"))
                    .anyMatch(output -> output.contains("out of bounds"))
                    .anyMatch(output -> output.contains("not solved yet"));
            assertThat(lab.visible(".fb-svg svg")).isPositive();
            assertThat(lab.visible("img.fb-copy")).isZero();

            lab.command("docmanager:save");
            lab.await(() -> Notebook.read(chapter).text().contains("fb-lanes"));
            Document exported = Jsoup.parse(
                    URI.create(lab.url("/nbconvert/html/chapter.ipynb?download=true"))
                            .toURL(),
                    120_000);
            assertThat(exported.select("meta[name=generator]").attr("content")).isEqualTo("Flinkbook handout");
            assertThat(exported.select("table.fb-lanes")).isNotEmpty();
            assertThat(exported.select("script")).isEmpty();

            // Jupyter trusts a notebook by its signature, so this copy counts as someone else's.
            Files.writeString(
                    folder.resolve("untrusted.ipynb"), Files.readString(chapter).replace("Predict", "Guess"));
            lab.open("untrusted.ipynb");
            lab.await(() -> lab.visible(".jp-OutputArea img") > 0);
            assertThat(lab.texts(".jp-OutputArea .fb style, .jp-OutputArea .fb svg"))
                    .isEmpty();
            assertThat(lab.visible("table.fb-lanes")).isPositive();
            assertThat(lab.visible(".fb-svg")).isZero();

            lab.open("endless.ipynb");
            lab.command("notebook:run-all-cells");
            lab.await(() -> !lab.texts(".jp-NotebookPanel:not(.lm-mod-hidden) .fb-running")
                            .isEmpty()
                    && !lab.texts(".jp-NotebookPanel:not(.lm-mod-hidden) .fb-line")
                            .isEmpty());
            lab.browser()
                    .findElement(By.cssSelector(
                            ".jp-NotebookPanel:not(.lm-mod-hidden) [data-command='notebook:interrupt-kernel']"))
                    .click();
            lab.await(() -> !lab.texts(".fb-stopped").isEmpty());
            assertThat(lab.texts(".jp-NotebookPanel:not(.lm-mod-hidden) .fb-line"))
                    .isNotEmpty();
        }
    }
}
