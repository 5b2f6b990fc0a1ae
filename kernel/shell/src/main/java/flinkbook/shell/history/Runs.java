package flinkbook.shell.history;

import flinkbook.api.UserError;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** The latest run of each cell, and the run that defined each name. */
public final class Runs {
    private final List<Run> latest = new ArrayList<>();
    private final Map<Name, Definition> definitions = new ConcurrentHashMap<>();
    private volatile Run current = new Run(0, "", null, Set.of());

    /** Starts a run. JupyterLab names the cell, and any that were deleted, in the request's metadata. */
    public Run start(int count, String source, Set<String> declared, Map<String, Object> metadata) {
        if (metadata.get("deletedCells") instanceof Collection<?> deleted) {
            latest.forEach(run -> run.deleteIfAmong(deleted));
        }
        Run run = new Run(count, source, metadata.get("cellId") instanceof String id ? id : null, declared);
        latest.stream()
                .filter(run::repeats)
                .findFirst()
                .or(() -> latest.stream().filter(run::edits).findFirst())
                .ifPresent(earlier -> {
                    earlier.followedBy(run);
                    latest.remove(earlier);
                });
        latest.add(0, run);
        current = run;
        return run;
    }

    public Run current() {
        return current;
    }

    /** Notes that the running cell defined a name, perhaps to mean just what it meant before. */
    public void define(Name name, boolean unchanged) {
        define(name, unchanged, false);
    }

    /** As {@link #define}, for a variable with the source of its declaration. */
    public void defineVariable(String name, boolean unchanged, String source) {
        Set<String> words = new HashSet<>(Arrays.asList(source.split("[^\\p{L}\\p{N}_$]+", -1)));
        words.remove(name);
        define(
                Name.variable(name),
                unchanged,
                definitions.keySet().stream().map(Name::text).anyMatch(words::contains));
    }

    private void define(Name name, boolean unchanged, boolean derived) {
        Definition old = definitions.get(name);
        if (old != null && unchanged) {
            old.confirm(current);
            return;
        }
        Definition fresh = new Definition(current, derived);
        // Another cell may reuse a name: what was built above it is still what the screen shows.
        if (old != null && old.run().latest().equals(current)) {
            old.replaceWith(fresh);
        }
        definitions.put(name, fresh);
    }

    /** Notes that a variable has lost its value, so that no cell reads a null in its place. */
    public void lose(String variable, String because) {
        Definition definition = definitions.get(Name.variable(variable));
        if (definition != null) {
            definition.lose(because);
        }
    }

    /** Notes that code about to run uses these names, and refuses if one of them has lost its value. */
    public void use(Set<Name> names) {
        for (Name name : names) {
            Definition definition = definitions.get(name);
            if (definition == null) {
                continue;
            }
            String lost = definition.lostBecause();
            if (lost != null) {
                throw UserError.runAgain(
                        "`" + name.text() + "` has no value, because " + lost + ".",
                        List.of(definition.run().latest()));
            }
            current.use(definition);
        }
    }

    /** Ends a run that failed. What its cell defined earlier stays usable, but no longer matches the screen. */
    public void fail(Run run) {
        run.fail();
        definitions.forEach((name, definition) -> {
            if (!definition.run().equals(run)
                    && definition.run().latest().equals(run)
                    && run.declared().contains(name.text())) {
                definition.failIn(run);
            }
        });
    }

    public List<String> variables() {
        return definitions.keySet().stream()
                .filter(name -> name.kind() == Name.Kind.VARIABLE)
                .map(Name::text)
                .toList();
    }
}
