package flinkbook.api;

import java.util.List;

/** The compiler rejected the user's code. */
public final class CompileError extends RuntimeException {
    private static final long serialVersionUID = 1L;

    /**
     * One complaint of the compiler.
     *
     * @param code javac's key for the message
     * @param column where in the line the marked code starts, from zero
     */
    public record Problem(String code, String message, SourceLine line, int column, int length) {

        /** A problem with the code between two positions of a source. */
        public static Problem at(String code, String message, String place, String source, int start, int end) {
            int from = Math.max(0, Math.min(start, source.stripTrailing().length()));
            SourceLine line = SourceLine.of(place, source, SourceLine.numberAt(source, from));
            int column = from - (source.lastIndexOf('\n', from - 1) + 1);
            int length = Math.max(1, Math.min(end - from, line.text().length() - column));
            return new Problem(code, message, line, column, length);
        }
    }

    private final transient List<Problem> problems;

    public CompileError(List<Problem> problems) {
        super(problems.get(0).message());
        this.problems = List.copyOf(problems);
    }

    public List<Problem> problems() {
        return problems;
    }
}
