package flinkbook.shell.magics;

import flinkbook.shell.report.ErrorReports;
import java.util.List;
import org.dflib.jjava.jupyter.kernel.BaseKernel;
import org.dflib.jjava.jupyter.kernel.magic.LineMagic;
import org.jspecify.annotations.Nullable;

/** {@code %trace} prints the whole stack trace of the latest error. */
public record TraceMagic(ErrorReports reports) implements LineMagic<@Nullable Void, BaseKernel> {

    @Override
    public @Nullable Void eval(BaseKernel kernel, List<String> args) {
        System.out.println(reports.lastTrace().orElse("No cell has failed yet."));
        return null;
    }
}
