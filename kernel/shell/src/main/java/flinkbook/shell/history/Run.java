package flinkbook.shell.history;

import flinkbook.api.CellRun;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** One execution of a cell, with the definitions that it used. */
public final class Run implements CellRun {
    private final int count;
    private final String source;
    private final @Nullable String cellId;
    private final Set<String> declared;
    private final Set<Definition> used = ConcurrentHashMap.newKeySet();
    private volatile @Nullable Run next;
    private volatile boolean failed;
    private volatile boolean deleted;

    Run(int count, String source, @Nullable String cellId, Set<String> declared) {
        this.count = count;
        this.source = source;
        this.cellId = cellId;
        this.declared = declared;
    }

    @Override
    public int count() {
        return count;
    }

    @Override
    public String source() {
        return source;
    }

    @Override
    public boolean repeats(CellRun other) {
        return other instanceof Run run
                && (cellId == null ? run.cellId == null && source.equals(run.source) : cellId.equals(run.cellId));
    }

    /** Whether this looks like an edit of an earlier run, for clients that send no cell ids. */
    boolean edits(Run earlier) {
        return cellId == null && !declared.isEmpty() && declared.equals(earlier.declared);
    }

    @Override
    public Run latest() {
        Run latest = this;
        for (Run later = next; later != null; later = later.next) {
            latest = later;
        }
        return latest;
    }

    @Override
    public boolean identified() {
        return cellId != null;
    }

    @Override
    public boolean failed() {
        return failed;
    }

    @Override
    public boolean deleted() {
        return latest().deleted;
    }

    @Override
    public Set<CellRun> outdated() {
        Set<CellRun> found = new HashSet<>();
        collectOutdated(found, new HashMap<>());
        return found;
    }

    private boolean collectOutdated(Set<CellRun> found, Map<Run, Boolean> seen) {
        Boolean known = seen.putIfAbsent(this, false);
        if (known != null) {
            return known;
        }
        boolean outdated = false;
        for (Definition definition : used) {
            Definition current = definition.current();
            if (current.run().latest().equals(latest())) {
                continue;
            }
            outdated |= !current.equals(definition);
            Run failure = current.failedIn();
            if (failure != null) {
                found.add(failure.latest());
                outdated = true;
            } else if (current.isDerived()) {
                // JShell recompiles methods and classes by itself; only a variable keeps what it was made from.
                outdated |= current.run().collectOutdated(found, seen);
            }
        }
        if (outdated) {
            found.add(latest());
        }
        seen.put(this, outdated);
        return outdated;
    }

    Set<String> declared() {
        return declared;
    }

    void use(Definition definition) {
        used.add(definition);
    }

    void followedBy(Run run) {
        next = run;
    }

    void fail() {
        failed = true;
    }

    void deleteIfAmong(Collection<?> cellIds) {
        deleted |= cellId != null && cellIds.contains(cellId);
    }
}
