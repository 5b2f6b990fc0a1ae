package flinkbook.shell.magics;

import flinkbook.api.UserError;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.dflib.jjava.jupyter.kernel.BaseKernel;
import org.dflib.jjava.jupyter.kernel.magic.MagicsRegistry;
import org.dflib.jjava.jupyter.kernel.magic.UndefinedMagicException;
import org.jspecify.annotations.Nullable;

/** Reads a magic's line and calls it. */
public final class MagicCalls {
    private static final Pattern WORD = Pattern.compile("\"((?:[^\"\\\\]|\\\\.)*+)\"|'([^']*)'|(\\S+)");

    private final BaseKernel kernel;

    public MagicCalls(BaseKernel kernel) {
        this.kernel = kernel;
    }

    /** Splits at blanks outside quotes. Only a quote can be escaped, so Windows paths stay whole. */
    public static List<String> words(String line) {
        return WORD.matcher(line)
                .results()
                .map(word -> word.group(1) != null
                        ? word.group(1).replace("\\\"", "\"")
                        : Objects.requireNonNullElse(word.group(2), word.group()))
                .toList();
    }

    public @Nullable Object call(String source) {
        boolean wholeCell = source.startsWith("%%");
        String[] lineAndBody = source.substring(wholeCell ? 2 : 1).split("\n", 2);
        String[] nameAndRest = lineAndBody[0].strip().split("\\s+", 2);
        String name = nameAndRest[0];
        String rest = nameAndRest.length > 1 ? nameAndRest[1] : "";
        // The argument of %time is Java, whose quotes must stay.
        List<String> arguments = name.equals("time") ? List.of(rest) : words(rest);
        MagicsRegistry registry = kernel.getMagicsRegistry();
        try {
            return wholeCell
                    ? registry.evalCellMagic(kernel, name, arguments, lineAndBody.length > 1 ? lineAndBody[1] : "")
                    : registry.evalLineMagic(kernel, name, arguments);
        } catch (UndefinedMagicException e) {
            String known = Stream.concat(
                            registry.getLineMagicNames().stream().map(line -> "%" + line),
                            registry.getCellMagicNames().stream().map(cell -> "%%" + cell))
                    .sorted()
                    .collect(Collectors.joining(", "));
            throw new UserError(
                    "There is no magic " + (wholeCell ? "%%" : "%") + name + ". There are: " + known + ".", e);
        } catch (RuntimeException e) {
            throw e;
        } catch (Exception e) {
            throw new IllegalStateException(e);
        }
    }
}
