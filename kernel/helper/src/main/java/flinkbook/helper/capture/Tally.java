package flinkbook.helper.capture;

import flinkbook.api.CellNames;
import flinkbook.helper.model.Line;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CopyOnWriteArraySet;
import org.jspecify.annotations.Nullable;

/**
 * Counts the records that one thread sends one way, and keeps the text of the first, which later changes cannot touch.
 */
public final class Tally {
    static final int SAMPLE = 50;
    private static final int TEXT_LENGTH = 120;
    /** Making the text of such a record costs the job too much to do it again. */
    private static final int HUGE = 20_000;

    private final List<String> records = new CopyOnWriteArrayList<>();
    private final Set<String> keys = new CopyOnWriteArraySet<>();
    private final Counter count = new Counter();
    private int room;

    Tally(int sampleSize) {
        this.room = sampleSize;
    }

    public void add(@Nullable Object record) {
        count.increment();
        if (room > 0) {
            sample(record);
        }
    }

    public void add(@Nullable Object record, @Nullable Object key) {
        count.increment();
        if (room > 0) {
            sample(record, key);
        }
    }

    /** By their names, jvm.options keeps the sample methods out of the code that runs for every record. */
    private void sample(@Nullable Object record, @Nullable Object key) {
        keys.add(textOf(key));
        sample(record);
    }

    private void sample(@Nullable Object record) {
        String text = fullTextOf(record);
        room = text.length() > HUGE ? 0 : room - 1;
        records.add(Line.shorten(text, TEXT_LENGTH));
    }

    /** A record's text. Whatever its toString prints or throws stays out of the job. */
    public static String textOf(@Nullable Object record) {
        return Line.shorten(fullTextOf(record), TEXT_LENGTH);
    }

    private static String fullTextOf(@Nullable Object record) {
        try {
            return CellNames.plain(Position.muted(() -> Objects.toString(String.valueOf(record))));
        } catch (RuntimeException | StackOverflowError | LinkageError | AssertionError e) {
            return "(its toString failed)";
        }
    }

    long count() {
        return count.get();
    }

    List<String> records() {
        return List.copyOf(records);
    }

    List<String> keys() {
        return List.copyOf(keys);
    }
}
