package flinkbook.api;

import java.io.File;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Path;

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

    public static String java() {
        return Path.of(System.getProperty("java.home"), "bin", "java").toString();
    }
}
