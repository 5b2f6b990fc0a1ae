package flinkbook.shell.loading;

import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.StandardJavaFileManager;

/**
 * javac's own files, which keep their index of the packages in each jar until the class path changes. javac would build
 * it again for every run. Folders are not indexed, so their changes are seen at once.
 */
public final class IndexedJars extends ForwardingJavaFileManager<StandardJavaFileManager>
        implements StandardJavaFileManager {
    private final Map<String, String> options = new HashMap<>();

    public IndexedJars(StandardJavaFileManager files) {
        super(files);
    }

    @Override
    public void flush() {
        // Output goes to memory, so all that a flush would do is to drop the index.
    }

    /** Each run sets its options again, and setting any of them drops the index. */
    @Override
    public boolean handleOption(String option, Iterator<String> values) {
        if (isSupportedOption(option) != 1) {
            return super.handleOption(option, values);
        }
        String value = values.next();
        return value.equals(options.put(option, value))
                || super.handleOption(option, List.of(value).iterator());
    }

    @Override
    public void setLocation(Location location, Iterable<? extends File> files) throws IOException {
        fileManager.setLocation(location, files);
    }

    @Override
    public Iterable<? extends File> getLocation(Location location) {
        return fileManager.getLocation(location);
    }

    @Override
    public Iterable<? extends Path> getLocationAsPaths(Location location) {
        return fileManager.getLocationAsPaths(location);
    }

    @Override
    public Iterable<? extends JavaFileObject> getJavaFileObjectsFromFiles(Iterable<? extends File> files) {
        return fileManager.getJavaFileObjectsFromFiles(files);
    }

    @Override
    public Iterable<? extends JavaFileObject> getJavaFileObjectsFromStrings(Iterable<String> names) {
        return fileManager.getJavaFileObjectsFromStrings(names);
    }

    @Override
    public Iterable<? extends JavaFileObject> getJavaFileObjects(File... files) {
        return fileManager.getJavaFileObjects(files);
    }

    @Override
    public Iterable<? extends JavaFileObject> getJavaFileObjects(String... names) {
        return fileManager.getJavaFileObjects(names);
    }
}
