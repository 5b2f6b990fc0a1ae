package flinkbook.api;

import java.util.regex.Pattern;

/** The names that JShell gives to the classes which hold a cell's declarations. */
public final class CellNames {
    /** How the binary name of each such class starts. */
    public static final String PREFIX = "REPL.$JShell$";

    private static final Pattern HOLDER = Pattern.compile("(?:REPL[./])?\\$JShell\\$\\d+[A-Z]*[$.]?");

    private CellNames() {}

    /** The text with each class under the name that the user gave it. */
    public static String plain(String text) {
        return HOLDER.matcher(text).replaceAll("");
    }
}
