package flinkbook.tests.browser;

import static org.assertj.core.api.Assertions.assertThat;

import flinkbook.tests.kit.Kernel;
import flinkbook.tests.kit.Machine;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.By;
import org.openqa.selenium.OutputType;

/** Remakes the README's picture. Only {@code ./flinkbook screenshot} runs it. */
class ReadmePicture {

    @Test
    void capture(@TempDir Path folder) throws IOException {
        Files.writeString(folder.resolve("words.ipynb"), OneCell.notebook(Kernel.ENV + """
                env.fromData("to be or not to be that is the question".split(" "))
                    .map(word -> Tuple2.of(word, 1)).returns(Types.TUPLE(Types.STRING, Types.INT))
                    .keyBy(pair -> pair.f0).sum(1)
                    .print();
                env.execute("word count");"""));
        try (Lab lab = new Lab(folder)) {
            lab.open("words.ipynb");
            lab.command("notebook:run-all-cells");
            lab.await(() -> !lab.texts(".fb-finished").isEmpty());
            assertThat(lab.texts(".fb-line")).hasSize(10);
            Files.write(
                    Machine.checkout().resolve("docs/jupyterlab.png"),
                    lab.browser().findElement(By.cssSelector(".jp-CodeCell")).getScreenshotAs(OutputType.BYTES));
        }
    }
}
