package flinkbook.api;

import java.util.Collection;
import java.util.Comparator;
import java.util.List;

/** A refusal whose message says all that the user needs, so it is shown without a trace or a cause. */
public class UserError extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public UserError(String message) {
        super(message);
    }

    public UserError(String message, Throwable cause) {
        super(message, cause);
    }

    /** Says why a cell cannot run yet, and which cells to run first. */
    public static UserError runAgain(String why, Collection<? extends CellRun> cells) {
        List<String> names = cells.stream()
                .sorted(Comparator.comparingInt(CellRun::count))
                .map(cell -> "  " + SourceLine.placeOf(cell) + ": " + firstCodeLine(cell))
                .distinct()
                .toList();
        String which = names.size() == 1 ? "this cell" : "these cells";
        return new UserError(why + " Run " + which + " again first:\n" + String.join("\n", names));
    }

    private static String firstCodeLine(CellRun cell) {
        return cell.source()
                .lines()
                .map(String::strip)
                .filter(line -> !line.isEmpty() && !line.startsWith("//"))
                .findFirst()
                .orElse("");
    }
}
