package flinkbook.shell.eval;

import flinkbook.shell.history.Run;
import flinkbook.shell.history.Runs;
import flinkbook.shell.magics.MagicCalls;
import flinkbook.shell.programs.Programs;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Evaluates the pieces of a cell in order. */
public final class Evaluator {
    /** With {@code var}, a batch cannot tell these types from their boxed or unboxed twins. */
    private static final Pattern BOXABLE =
            Pattern.compile("[a-z]+|Integer|Long|Double|Float|Short|Byte|Character|Boolean");

    private final Shell shell;
    private final Programs programs;
    private final Runs runs;
    private final MagicCalls magics;
    private final CellParser parser;
    private final Snippets snippets;

    public Evaluator(Shell shell, Programs programs, Worker worker, Runs runs, MagicCalls magics) {
        this.shell = shell;
        this.programs = programs;
        this.runs = runs;
        this.magics = magics;
        this.parser = new CellParser(shell);
        this.snippets = new Snippets(shell, worker, runs);
    }

    public Cell parse(String code) {
        return parser.parse(code);
    }

    /** Evaluates text for a magic or for {@code eval}. Errors point into the running cell if the text stands there. */
    public @Nullable Object evaluatePart(String code) {
        Cell part = parse(code);
        Run run = runs.current();
        int offset = run.source().lastIndexOf(part.source());
        return evaluate(
                part,
                offset < 0
                        ? new Origin("evaluated code", part.source(), 0)
                        : new Origin(run, run.source()).shift(offset));
    }

    /** Returns the value of the last piece, if it is an expression. */
    public @Nullable Object evaluate(Cell cell, Origin origin) {
        List<Piece> pieces = cell.pieces();
        snippets.startCell();
        Object value = null;
        boolean linked = false;
        for (int from = 0; from < pieces.size(); ) {
            // A magic may add sources, so the classes that the cell names are looked up again after one.
            boolean isJava = !(pieces.get(from) instanceof Piece.Magic || pieces.get(from) instanceof Piece.SourceFile);
            if (isJava && !linked) {
                programs.linkFor(cell);
            }
            linked = isJava;
            int to = from;
            while (to < pieces.size() && joinsBatch(pieces.get(to))) {
                to++;
            }
            if (to > from) {
                value = evaluateTogether(cell, pieces.subList(from, to), origin, to == pieces.size());
            } else {
                value = evaluateAlone(pieces.get(to++), origin);
            }
            from = to;
        }
        snippets.requireResolved();
        return value;
    }

    private boolean joinsBatch(Piece piece) {
        if (!(piece instanceof Piece.Variable variable)) {
            return piece instanceof Piece.Statement;
        }
        String value = variable.source().substring(variable.valueOffset());
        boolean usesItself = Pattern.compile("(?<![\\w$.\"])" + Pattern.quote(variable.name()) + "(?![\\w$(\"])")
                .matcher(value)
                .find();
        return !usesItself
                && snippets.typeOf(variable.name())
                        .filter(type -> variable.type().equals("var")
                                ? !BOXABLE.matcher(type).matches()
                                : type.replace(" ", "").equals(variable.type().replace(" ", "")))
                        .isPresent();
    }

    /** A batch that does not compile has run nothing, so its pieces can go one by one, which finds the error. */
    private @Nullable Object evaluateTogether(Cell cell, List<Piece> pieces, Origin origin, boolean last) {
        Batch batch = new Batch(pieces);
        Optional<String> compiled = shell.compileBlock(
                batch.source(cell.source(), last), origin.shift(pieces.get(0).offset()));
        if (compiled.isPresent()) {
            return snippets.run(batch, compiled.get());
        }
        if (pieces.size() == 1) {
            return evaluateAlone(pieces.get(0), origin);
        }
        Object value = null;
        for (Piece piece : pieces) {
            value = piece instanceof Piece.Variable && joinsBatch(piece)
                    ? evaluateTogether(cell, List.of(piece), origin, false)
                    : evaluateAlone(piece, origin);
        }
        return value;
    }

    private @Nullable Object evaluateAlone(Piece piece, Origin origin) {
        Origin at = origin.shift(piece.offset());
        if (piece instanceof Piece.Magic) {
            return magics.call(piece.source());
        }
        if (piece instanceof Piece.SourceFile) {
            return programs.runCell(at, piece.source()) ? null : runAsSnippets(piece.source(), at);
        }
        return snippets.evaluate(piece, at);
    }

    /** For a class with a main that leans on the notebook's imports or variables. */
    private @Nullable Object runAsSnippets(String source, Origin origin) {
        Cell cell = parser.parseSnippets(source);
        evaluate(cell, origin);
        programs.runMainOf(
                shell.classesNamed(cell.declaredNames()), shell.classes().loader());
        return null;
    }
}
