package flinkbook.shell.eval;

import java.util.List;

/** A part of a cell that JShell would take as one snippet, or a magic. */
public sealed interface Piece {

    /** The text, closed with a semicolon where the user left it out. */
    String source();

    /** Where the text starts in the cell. */
    int offset();

    /** A statement. If it is a bare expression and comes last, the cell shows its value. */
    record Statement(String source, int offset, boolean isExpression) implements Piece {}

    /** One variable with an initializer, which starts at {@code valueOffset} in the source. */
    record Variable(String source, int offset, String name, String type, int valueOffset) implements Piece {}

    /**
     * Methods, classes and other variables. {@code hasStaticState} tells that running it again must reset something.
     */
    record Declaration(String source, int offset, List<String> names, boolean hasStaticState) implements Piece {}

    /** An import statement of {@code target}, such as {@code java.util.*}. */
    record Import(String source, int offset, String target) implements Piece {}

    /** A line magic, or a cell magic with the rest of the cell. */
    record Magic(String source, int offset) implements Piece {}

    /** A whole Java source file. */
    record SourceFile(String source, int offset) implements Piece {}

    /** Text that does not parse; JShell says why. */
    record Malformed(String source, int offset) implements Piece {}
}
