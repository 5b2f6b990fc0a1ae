package flinkbook.shell.magics;

import java.util.List;
import java.util.Locale;
import org.dflib.jjava.jupyter.kernel.BaseKernel;
import org.dflib.jjava.jupyter.kernel.display.DisplayData;
import org.dflib.jjava.jupyter.kernel.magic.CellMagic;
import org.dflib.jjava.jupyter.kernel.magic.LineMagic;
import org.jspecify.annotations.Nullable;

/** {@code %time CODE} and {@code %%time} run code and say how long it took, compiling included. */
public final class TimeMagic
        implements LineMagic<@Nullable Object, BaseKernel>, CellMagic<@Nullable Object, BaseKernel> {

    @Override
    public @Nullable Object eval(BaseKernel kernel, List<String> args) {
        return eval(kernel, args, String.join(" ", args));
    }

    @Override
    public @Nullable Object eval(BaseKernel kernel, List<String> args, String body) {
        long start = System.nanoTime();
        try {
            return kernel.evalRaw(body);
        } finally {
            kernel.display(new DisplayData(
                    String.format(Locale.ROOT, "Wall time: %.3f s", (System.nanoTime() - start) / 1e9)));
        }
    }
}
