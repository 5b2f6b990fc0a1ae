package flinkbook.helper.errors;

import flinkbook.api.Installation;
import flinkbook.helper.Resources;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/** Finds the import or the library for a name that the compiler does not know. */
final class KnownClasses {
    private static final Pattern PUBLIC_JARS = Pattern.compile(
            "flink-(core|java|streaming-java|connector-(base|files|datagen|kafka|jdbc))-.*|kafka-clients-.*");

    private KnownClasses() {}

    static Optional<String> libraryFor(String packageName) {
        return Resources.text("libraries.properties")
                .lines()
                .map(line -> line.split("=", 2))
                .filter(entry -> (packageName + ".").startsWith(entry[0] + "."))
                .max(Comparator.comparingInt(entry -> entry[0].length()))
                .map(entry -> entry[1]);
    }

    /** Only when there is just one such class, so that it is no guess. */
    static Optional<String> importFor(String simpleName) {
        Set<String> found = new TreeSet<>();
        try {
            for (Path jar : Installation.libraries(PUBLIC_JARS.asMatchPredicate())) {
                try (ZipFile zip = new ZipFile(jar.toFile())) {
                    zip.stream()
                            .map(ZipEntry::getName)
                            .filter(name -> name.endsWith("/" + simpleName + ".class") && !name.contains("/internal"))
                            .forEach(found::add);
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return found.size() == 1
                ? Optional.of("import "
                        + found.iterator().next().replace(".class", "").replace('/', '.') + ";")
                : Optional.empty();
    }
}
