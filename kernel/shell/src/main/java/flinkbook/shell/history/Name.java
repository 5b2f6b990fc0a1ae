package flinkbook.shell.history;

/** A variable, method or class that a cell declared. Java keeps the three kinds of name apart. */
public record Name(Kind kind, String text) {

    /** What a name stands for. */
    public enum Kind {
        VARIABLE,
        METHOD,
        TYPE
    }

    public static Name variable(String text) {
        return new Name(Kind.VARIABLE, text);
    }
}
