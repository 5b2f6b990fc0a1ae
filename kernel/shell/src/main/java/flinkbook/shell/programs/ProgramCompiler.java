package flinkbook.shell.programs;

import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.util.JavacTask;
import flinkbook.api.Causes;
import flinkbook.api.CompileError;
import flinkbook.api.UserError;
import flinkbook.shell.eval.Shell;
import flinkbook.shell.eval.SourceText;
import flinkbook.shell.loading.IndexedJars;
import flinkbook.shell.loading.Libraries;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.FileObject;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;
import javax.tools.ToolProvider;
import org.jspecify.annotations.Nullable;

/** Compiles source files with javac in memory, along with the other sources that they turn out to need. */
final class ProgramCompiler {

    /** The sources that are on offer: for a package, each class name and how to get its file. */
    interface SourcePath {
        Map<String, Supplier<Unit>> in(String packageName);
    }

    /** Each class by binary name, and the file that it came from. */
    record Output(Map<String, byte[]> classes, Map<String, Unit> sources) {}

    private final Libraries libraries;
    private @Nullable StandardJavaFileManager jars;

    ProgramCompiler(Libraries libraries) {
        this.libraries = libraries;
    }

    Output compile(Collection<Unit> roots, SourcePath sourcePath) {
        Set<Unit> units = new LinkedHashSet<>(roots);
        Optional<Path> lombok = libraries.added().stream()
                .filter(jar -> String.valueOf(jar.getFileName()).startsWith("lombok"))
                .findFirst();
        while (true) {
            Memory files = new Memory(sourcePath);
            List<CompileError.Problem> problems = run(units, files, lombok);
            // Lombok only sees the files that javac is given, so those that it found by itself go round again.
            if (lombok.isPresent() && units.addAll(files.needed)) {
                continue;
            }
            if (!problems.isEmpty()) {
                throw new CompileError(problems);
            }
            return files.output;
        }
    }

    /** Attributes a source without writing classes, and asks a question of its tree. */
    <T> T analyze(
            SourceText source,
            SourcePath sourcePath,
            List<Path> moreClasses,
            BiFunction<JavacTask, CompilationUnitTree, T> question) {
        String classPath = libraries.classPath()
                + moreClasses.stream()
                        .map(folder -> File.pathSeparator + folder)
                        .collect(Collectors.joining());
        JavacTask task = (JavacTask) ToolProvider.getSystemJavaCompiler()
                .getTask(
                        Writer.nullWriter(),
                        new Memory(sourcePath),
                        diagnostic -> {},
                        List.of("-proc:none", "-classpath", classPath),
                        null,
                        List.of(source));
        try {
            CompilationUnitTree tree = task.parse().iterator().next();
            task.analyze();
            return question.apply(task, tree);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private List<CompileError.Problem> run(Set<Unit> units, Memory files, Optional<Path> lombok) {
        List<String> options = new ArrayList<>(Shell.compilerOptions());
        options.addAll(List.of("-g", "-nowarn", "-Xprefer:source", "-classpath", libraries.classPath()));
        options.addAll(
                lombok.map(jar -> List.of("-processorpath", jar.toString())).orElse(List.of("-proc:none")));
        DiagnosticCollector<JavaFileObject> diagnostics = new DiagnosticCollector<>();
        try {
            ToolProvider.getSystemJavaCompiler()
                    .getTask(Writer.nullWriter(), files, diagnostics, options, null, units)
                    .call();
        } catch (RuntimeException e) {
            throw Causes.of(e)
                    .find(UserError.class)
                    .map(RuntimeException.class::cast)
                    .orElse(e);
        }
        return diagnostics.getDiagnostics().stream()
                .filter(diagnostic -> diagnostic.getKind() == Diagnostic.Kind.ERROR)
                .map(diagnostic -> unitOf(diagnostic.getSource())
                        .orElse(units.iterator().next())
                        .origin()
                        .problem(
                                diagnostic.getCode(),
                                diagnostic.getMessage(Locale.ROOT),
                                diagnostic.getStartPosition(),
                                diagnostic.getPosition(),
                                diagnostic.getEndPosition()))
                .toList();
    }

    private static Optional<Unit> unitOf(@Nullable FileObject file) {
        return file instanceof Offer offer
                ? Optional.of(offer.unit.get())
                : Optional.ofNullable(file instanceof Unit unit ? unit : null);
    }

    /** Kept between compilations, as it holds the index of every jar. */
    private StandardJavaFileManager jars() {
        if (jars == null) {
            jars = new IndexedJars(ToolProvider.getSystemJavaCompiler()
                    .getStandardFileManager(null, Locale.ROOT, StandardCharsets.UTF_8));
        }
        return jars;
    }

    /** A class on the source path, read only if javac asks for it. */
    private static final class Offer extends SourceText {
        private final String binaryName;
        private final Supplier<Unit> unit;
        private final Set<Unit> needed;

        Offer(String binaryName, Supplier<Unit> unit, Set<Unit> needed) {
            super(binaryName, "");
            this.binaryName = binaryName;
            this.unit = unit;
            this.needed = needed;
        }

        @Override
        public CharSequence getCharContent(boolean ignoreEncodingErrors) {
            needed.add(unit.get());
            return unit.get().text();
        }
    }

    /** Takes sources from the source path, and keeps classes in memory. */
    private final class Memory extends ForwardingJavaFileManager<StandardJavaFileManager> {
        private final SourcePath sourcePath;
        private final Set<Unit> needed = new LinkedHashSet<>();
        private final Output output = new Output(new HashMap<>(), new HashMap<>());

        Memory(SourcePath sourcePath) {
            super(jars());
            this.sourcePath = sourcePath;
        }

        @Override
        public boolean hasLocation(JavaFileManager.Location location) {
            return location == StandardLocation.SOURCE_PATH || super.hasLocation(location);
        }

        @Override
        public Iterable<JavaFileObject> list(
                JavaFileManager.Location location, String packageName, Set<JavaFileObject.Kind> kinds, boolean recurse)
                throws IOException {
            if (location != StandardLocation.SOURCE_PATH) {
                return super.list(location, packageName, kinds, recurse);
            }
            return sourcePath.in(packageName).entrySet().stream()
                    .<JavaFileObject>map(
                            type -> new Offer(Unit.qualify(packageName, type.getKey()), type.getValue(), needed))
                    .toList();
        }

        @Override
        public String inferBinaryName(JavaFileManager.Location location, JavaFileObject file) {
            return file instanceof Offer offer ? offer.binaryName : super.inferBinaryName(location, file);
        }

        @Override
        public boolean contains(JavaFileManager.Location location, FileObject file) throws IOException {
            return file instanceof SourceText || super.contains(location, file);
        }

        @Override
        public JavaFileObject getJavaFileForOutput(
                JavaFileManager.Location location, String className, JavaFileObject.Kind kind, FileObject sibling) {
            unitOf(sibling).ifPresent(unit -> output.sources().put(className, unit));
            return new SimpleJavaFileObject(URI.create("memory:///Output.class"), kind) {
                @Override
                public OutputStream openOutputStream() {
                    return new ByteArrayOutputStream() {
                        @Override
                        public void close() {
                            output.classes().put(className, toByteArray());
                        }
                    };
                }
            };
        }
    }
}
