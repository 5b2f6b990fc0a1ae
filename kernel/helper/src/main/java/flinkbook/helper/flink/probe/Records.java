package flinkbook.helper.flink.probe;

import org.apache.flink.streaming.api.datastream.CoGroupedStreams;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.jspecify.annotations.Nullable;

/** What the user knows a record as. */
final class Records {

    private Records() {}

    /** A window join wraps the records of its two inputs in a type that has no text. */
    static @Nullable Object valueOf(StreamRecord<?> record) {
        Object value = record.getValue();
        return value instanceof CoGroupedStreams.TaggedUnion<?, ?> either
                ? (either.isOne() ? either.getOne() : either.getTwo())
                : value;
    }
}
