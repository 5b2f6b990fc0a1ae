package flinkbook.tests.kit;

import flinkbook.tools.client.Execution;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;

/** Gives the tests of a class one kernel, which runs in a folder of its own with a space in its name. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
public abstract class SharedKernel {
    protected static final String ENV = Kernel.ENV;

    protected Kernel kernel;
    protected Path folder;

    @BeforeAll
    void startKernel(@TempDir Path temporary) throws IOException {
        folder = Files.createDirectory(temporary.resolve("my notebooks"));
        kernel = runsHotCode() ? Kernel.start(Kernel.spec(), folder) : Kernel.start(folder);
    }

    /** Loops to break and counters to race are tested under the JVM's optimizing compiler, as installed. */
    protected boolean runsHotCode() {
        return false;
    }

    @AfterEach
    void cancelJobs() {
        kernel.ok("%flink cancel");
    }

    @AfterAll
    void stopKernel() {
        kernel.close();
    }

    protected Path write(String path, String text) throws IOException {
        Files.createDirectories(folder.resolve(path).getParent());
        return Files.writeString(folder.resolve(path), text);
    }

    /** Starts a cell, and presses stop once its output holds the text. */
    protected Execution stopAt(String text, String code) {
        Execution run = kernel.client().submit(code, Map.of());
        kernel.client().await(() -> run.text().contains(text) || run.done());
        kernel.client().interrupt();
        return kernel.client().finish(run);
    }
}
