package flinkbook.api;

import java.util.Comparator;
import java.util.regex.Pattern;

/** The names that JShell gives to the classes which hold a cell's declarations. */
public final class CellNames {
    /** How the binary name of each such class starts. */
    public static final String PREFIX = "REPL.$JShell$";

    /** JShell numbers its classes, so the longer and later names are the newer ones. */
    public static final Comparator<String> OLDEST_FIRST =
            Comparator.comparingInt(String::length).thenComparing(Comparator.naturalOrder());

    private static final Pattern HOLDER = Pattern.compile("(?:REPL[./])?\\$JShell\\$\\d+[A-Z]*[$.]?");

    private CellNames() {}

    /** The text with each class under the name that the user gave it. */
    public static String plain(String text) {
        return HOLDER.matcher(text).replaceAll("");
    }
}
