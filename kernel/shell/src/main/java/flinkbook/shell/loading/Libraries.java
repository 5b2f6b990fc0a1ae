package flinkbook.shell.loading;

import java.io.File;
import java.lang.reflect.Method;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArraySet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The jars and folders that the user added. They join Flink on the application class path, as under plain java. */
public final class Libraries {
    private final String own = System.getProperty("java.class.path");
    private final Set<Path> added = new CopyOnWriteArraySet<>();
    private final Set<Path> resources = new CopyOnWriteArraySet<>();

    public void add(List<Path> paths) {
        ClassLoader loader = ClassLoader.getSystemClassLoader();
        try {
            Method append = loader.getClass().getDeclaredMethod("appendToClassPathForInstrumentation", String.class);
            append.setAccessible(true);
            for (Path path : paths) {
                if (added.add(path)) {
                    append.invoke(loader, path.toString());
                }
            }
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException("This JVM cannot add to its class path", e);
        }
    }

    /** These stay off the class path: one module's META-INF/services would break the jobs of all the others. */
    public void addResources(List<Path> folders) {
        resources.addAll(folders);
    }

    public List<Path> resources() {
        return List.copyOf(resources);
    }

    public List<Path> added() {
        return List.copyOf(added);
    }

    /** The class path that user code is compiled against. */
    public String classPath() {
        return Stream.concat(Stream.of(own), added.stream().map(Path::toString))
                .collect(Collectors.joining(File.pathSeparator));
    }
}
