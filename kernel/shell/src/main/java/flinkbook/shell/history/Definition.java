package flinkbook.shell.history;

import org.jspecify.annotations.Nullable;

/** One meaning of a name. It lasts until its cell runs again and gives the name another meaning. */
final class Definition {
    private final boolean derived;
    private volatile Run run;
    private volatile @Nullable Definition replacement;
    private volatile @Nullable Run failedIn;
    private volatile @Nullable String lostBecause;

    Definition(Run run, boolean derived) {
        this.derived = derived;
        this.run = run;
    }

    /** Whether this is a variable that was made from other things of the notebook, and keeps what they were then. */
    boolean isDerived() {
        return derived;
    }

    Run run() {
        return run;
    }

    Definition current() {
        Definition current = this;
        for (Definition later = replacement; later != null; later = later.replacement) {
            current = later;
        }
        return current;
    }

    /** The run that should have renewed this definition, but failed first. */
    @Nullable
    Run failedIn() {
        return failedIn;
    }

    /** Why the variable holds no value, when it does not. */
    @Nullable
    String lostBecause() {
        return lostBecause;
    }

    void confirm(Run again) {
        run = again;
        failedIn = null;
        lostBecause = null;
    }

    void replaceWith(Definition later) {
        replacement = later;
    }

    void failIn(Run failure) {
        failedIn = failure;
    }

    void lose(String because) {
        lostBecause = because;
    }
}
