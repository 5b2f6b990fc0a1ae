package flinkbook.tools.bench;

import flinkbook.tools.Places;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Flink as a program outside the notebook would have it. */
final class FlinkJars {

    private FlinkJars() {}

    /** Without the helper, the RPC jar that the build unpacked, and the logger, which would write to the terminal. */
    static String classPath() throws IOException {
        try (Stream<Path> jars = Files.list(Places.distribution().resolve("lib"))) {
            return jars.filter(jar -> !String.valueOf(jar.getFileName())
                            .matches("flinkbook-.*|flink-rpc-akka\\.jar|slf4j-jdk14.*"))
                    .map(Path::toString)
                    .sorted()
                    .collect(Collectors.joining(File.pathSeparator));
        }
    }
}
