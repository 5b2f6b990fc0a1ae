package flinkbook.api;

import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The folder that holds the kernel's jars, and how to start another JVM on some of them. */
public final class Installation {

    private Installation() {}

    public static Path home() {
        try {
            URI jar = Installation.class
                    .getProtectionDomain()
                    .getCodeSource()
                    .getLocation()
                    .toURI();
            return Path.of(jar).resolve("../..").normalize();
        } catch (URISyntaxException e) {
            throw new IllegalStateException(e);
        }
    }

    /** A class path of every jar in a folder of the installation. */
    public static String jarsIn(String folder) {
        return home().resolve(folder) + File.separator + "*";
    }

    /** The jars of Flink, the connectors and the helper whose file names pass the test, in order of name. */
    public static List<Path> libraries(Predicate<String> name) throws IOException {
        try (Stream<Path> jars = Files.list(home().resolve("lib"))) {
            return jars.filter(jar -> name.test(String.valueOf(jar.getFileName())))
                    .sorted()
                    .toList();
        }
    }

    public static String java() {
        return Path.of(System.getProperty("java.home"), "bin", "java").toString();
    }
}
