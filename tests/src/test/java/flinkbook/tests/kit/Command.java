package flinkbook.tests.kit;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A finished command, with all that it printed. */
public record Command(int status, String output) {

    public static Command run(Path folder, Map<String, String> environment, List<String> words)
            throws IOException, InterruptedException {
        ProcessBuilder builder =
                new ProcessBuilder(words).directory(folder.toFile()).redirectErrorStream(true);
        builder.environment().putAll(environment);
        Process process = builder.start();
        String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        return new Command(process.waitFor(), output);
    }

    /** The launcher, as a user calls it. */
    public static Command flinkbook(Path folder, String... words) throws IOException, InterruptedException {
        return run(
                folder,
                Map.of(),
                Stream.concat(Stream.of(Machine.checkout().resolve("flinkbook").toString()), Arrays.stream(words))
                        .toList());
    }

    public Command succeeded() {
        assertThat(status).as(output).isZero();
        return this;
    }
}
