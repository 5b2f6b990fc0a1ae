package flinkbook.shell.loading;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Iterator;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;

/**
 * javac's own files, which keep their index of the packages in each jar until the class path changes. javac would build
 * it again for every run. Folders are not indexed, so their changes are seen at once.
 */
public final class IndexedJars extends ForwardingJavaFileManager<StandardJavaFileManager>
        implements StandardJavaFileManager {
    private String classPath = "";

    public IndexedJars(StandardJavaFileManager files) {
        super(files);
    }

    @Override
    public void flush() {
        // Output goes to memory, so all that a flush would do is to drop the index.
    }

    @Override
    public boolean handleOption(String option, Iterator<String> values) {
        if (!option.equals("-classpath")) {
            return super.handleOption(option, values);
        }
        String wanted = values.next();
        if (!wanted.equals(classPath)) {
            classPath = wanted;
            try {
                setLocation(
                        StandardLocation.CLASS_PATH,
                        Arrays.stream(wanted.split(File.pathSeparator, -1))
                                .map(File::new)
                                .toList());
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
        return true;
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
