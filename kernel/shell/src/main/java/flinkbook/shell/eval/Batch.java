package flinkbook.shell.eval;

import flinkbook.api.SourceLine;
import java.lang.reflect.InvocationTargetException;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/**
 * Neighbouring statements, compiled as one snippet: each snippet costs several runs of the compiler. A variable that is
 * declared again with its old type joins in as an assignment. The source keeps the lines of the cell.
 */
public final class Batch {
    private static final String SELF = Batch.class.getName();
    private static final ThreadLocal<Batch> RUNNING = new ThreadLocal<>();

    /** The cell's last expression, when it has a value. */
    public interface Valued {
        @Nullable
        Object get() throws Throwable;
    }

    /** A whole batch, or the cell's last expression when it is void. */
    public interface Unvalued {
        void run() throws Throwable;
    }

    private final List<Piece> pieces;
    private final NavigableMap<Long, Piece> starts = new TreeMap<>();
    private final String source;
    private volatile int finished;
    private volatile @Nullable Object value;

    Batch(List<Piece> pieces, String cell, boolean showLast) {
        this.pieces = pieces;
        this.source = join(cell, showLast);
    }

    /** Never called. The overload that javac picks tells a primitive type from its box. */
    public static boolean kindOf(double primitive) {
        return true;
    }

    public static boolean kindOf(boolean primitive) {
        return true;
    }

    public static String kindOf(Object reference) {
        return "";
    }

    /** Called by the compiled batch after each variable. */
    public static void passed(int pieces) {
        RUNNING.get().finished = pieces;
    }

    public static void show(Valued expression) throws Throwable {
        Batch batch = RUNNING.get();
        batch.value = expression.get();
    }

    public static void show(Unvalued expression) throws Throwable {
        expression.run();
    }

    String source() {
        return source;
    }

    /** The piece that holds a position of the source. */
    Piece pieceAt(long position) {
        Map.Entry<Long, Piece> start = starts.floorEntry(position);
        return start == null ? pieces.get(0) : start.getValue();
    }

    private String join(String cell, boolean showLast) {
        StringBuilder out = new StringBuilder("{");
        int line = SourceLine.numberAt(cell, pieces.get(0).offset());
        int start = line;
        for (int i = 0; i < pieces.size(); i++) {
            Piece piece = pieces.get(i);
            start += lineEndsIn(cell.substring(pieces.get(Math.max(0, i - 1)).offset(), piece.offset()));
            String code = piece.source();
            if (piece instanceof Piece.Variable variable) {
                code = assignment(variable) + SELF + ".passed(" + (i + 1) + ");";
            } else if (showLast
                    && i == pieces.size() - 1
                    && piece instanceof Piece.Statement statement
                    && statement.isExpression()) {
                code = SELF + ".show(() -> " + code.substring(0, code.lastIndexOf(';')) + ");";
            }
            starts.put((long) out.length(), piece);
            out.append("\n".repeat(Math.max(0, start - line))).append(code);
            line = start + lineEndsIn(code);
        }
        return out.append("\n}").toString();
    }

    private static int lineEndsIn(String text) {
        return SourceLine.numberAt(text, text.length()) - 1;
    }

    private static String assignment(Piece.Variable variable) {
        String value = "\n".repeat(SourceLine.numberAt(variable.source(), variable.valueOffset()) - 1)
                + variable.source().substring(variable.valueOffset());
        if (!variable.type().equals("var")) {
            return variable.name() + " = " + value;
        }
        // Two Optionals can be assigned to each other only if their types are the same.
        return ("{ var $new = %1$s if (false) {"
                        + " var $a = java.util.Optional.of($new); var $b = java.util.Optional.of(%2$s); $a = $b;"
                        + " var $kind = %3$s.kindOf($new); $kind = %3$s.kindOf(%2$s); } %2$s = $new; }")
                .formatted(value, variable.name(), SELF);
    }

    @Nullable
    Object run(Callable<?> compiled) throws InvocationTargetException {
        Batch outer = RUNNING.get();
        RUNNING.set(this);
        try {
            ((Unvalued) compiled.call()).run();
            return value;
        } catch (Throwable thrown) {
            throw new InvocationTargetException(thrown);
        } finally {
            RUNNING.set(outer);
        }
    }

    List<Piece.Variable> variables() {
        return variablesAmong(pieces.size());
    }

    /** The variables that got their value before the batch ended or threw. */
    List<Piece.Variable> assigned() {
        return variablesAmong(finished);
    }

    private List<Piece.Variable> variablesAmong(int first) {
        return pieces.stream()
                .limit(first)
                .filter(Piece.Variable.class::isInstance)
                .map(Piece.Variable.class::cast)
                .toList();
    }
}
