package flinkbook.api;

/**
 * A line of the user's code.
 *
 * @param place {@code cell [3]} or a file's name
 * @param number counted from one
 */
public record SourceLine(String place, int number, String text) {

    public static SourceLine of(String place, String source, int number) {
        return new SourceLine(
                place, number, source.lines().skip(number - 1L).findFirst().orElse(""));
    }

    public static String placeOf(CellRun cell) {
        return "cell [" + cell.count() + "]";
    }

    /** The number of the line that holds a position of the source. */
    public static int numberAt(String source, int position) {
        return 1 + (int) source.chars().limit(position).filter(c -> c == '\n').count();
    }
}
