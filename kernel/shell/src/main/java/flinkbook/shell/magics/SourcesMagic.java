package flinkbook.shell.magics;

import flinkbook.api.UserError;
import flinkbook.shell.programs.Programs;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.dflib.jjava.jupyter.kernel.BaseKernel;
import org.dflib.jjava.jupyter.kernel.magic.LineMagic;
import org.jspecify.annotations.Nullable;

/** {@code %sources DIR} lets programs and cells use the classes and resources of a source tree. */
public record SourcesMagic(Programs programs) implements LineMagic<@Nullable Void, BaseKernel> {

    @Override
    public @Nullable Void eval(BaseKernel kernel, List<String> args) {
        Path tree = Path.of(String.join(" ", args)).toAbsolutePath().normalize();
        if (args.isEmpty() || !Files.isDirectory(tree)) {
            throw new UserError(
                    args.isEmpty() ? "Name a folder, as in: %sources my-course" : "There is no folder " + tree + ".");
        }
        System.out.printf(Locale.ROOT, "Found %,d Java files in %s.%n", programs.addSources(tree), tree);
        return null;
    }
}
