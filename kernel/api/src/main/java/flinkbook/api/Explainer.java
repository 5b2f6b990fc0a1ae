package flinkbook.api;

import java.util.List;
import java.util.Optional;

/** Adds what the helper knows to the report of a failed cell. */
public interface Explainer {

    /**
     * What is known of a failure.
     *
     * @param where the operator and subtask that failed, or empty
     * @param line the line to show, when the stack trace does not hold a better one
     * @param advice why it happens and how to fix it, or empty
     */
    record Explanation(String where, Optional<SourceLine> line, String advice) {
        public static final Explanation NONE = new Explanation("", Optional.empty(), "");
    }

    /** Explains what a cell threw; the lines are the user's own stack frames, innermost first. */
    Explanation explain(Throwable thrown, List<SourceLine> lines);
}
