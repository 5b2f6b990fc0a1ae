package flinkbook.shell.magics;

import flinkbook.api.UserError;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.dflib.jjava.jupyter.kernel.BaseKernel;
import org.dflib.jjava.jupyter.kernel.magic.LineMagic;
import org.dflib.jjava.jupyter.kernel.util.PathsHandler;
import org.jspecify.annotations.Nullable;

/** {@code %classpath PATH...} adds jars and folders; a path may hold a glob. */
public record ClasspathMagic(Consumer<List<Path>> add) implements LineMagic<@Nullable Void, BaseKernel> {

    @Override
    public @Nullable Void eval(BaseKernel kernel, List<String> args) {
        if (args.isEmpty()) {
            throw new UserError("Name a jar or a folder of classes, as in: %classpath lib/*.jar");
        }
        add.accept(args.stream().flatMap(ClasspathMagic::resolve).toList());
        return null;
    }

    private static Stream<Path> resolve(String pattern) {
        List<Path> found = pattern.contains("*") || pattern.contains("?")
                ? PathsHandler.resolveGlobs(pattern)
                : List.of(Path.of(pattern));
        if (found.isEmpty() || !found.stream().allMatch(Files::exists)) {
            throw new UserError(
                    "Nothing matches " + new File(pattern).getAbsolutePath() + ". Put a path with spaces in quotes.");
        }
        return found.stream().map(path -> path.toAbsolutePath().normalize());
    }
}
