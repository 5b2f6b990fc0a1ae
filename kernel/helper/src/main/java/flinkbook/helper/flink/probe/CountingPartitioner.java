package flinkbook.helper.flink.probe;

import flinkbook.helper.capture.Tally;
import flinkbook.helper.flink.Fields;
import org.apache.flink.api.java.functions.KeySelector;
import org.apache.flink.runtime.io.network.api.writer.SubtaskStateMapper;
import org.apache.flink.runtime.plugable.SerializationDelegate;
import org.apache.flink.streaming.runtime.partitioner.ConfigurableStreamPartitioner;
import org.apache.flink.streaming.runtime.partitioner.KeyGroupStreamPartitioner;
import org.apache.flink.streaming.runtime.partitioner.StreamPartitioner;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.jspecify.annotations.Nullable;

/** Asks the job's own partitioner, once, and counts its answer. */
final class CountingPartitioner<T> extends StreamPartitioner<T> implements ConfigurableStreamPartitioner {
    private static final long serialVersionUID = 1L;

    private final StreamPartitioner<T> partitioner;
    private final String exchange;
    private transient Tally[] channels = {};
    private transient @Nullable Object lastKey;
    private transient boolean keyed;

    CountingPartitioner(StreamPartitioner<T> partitioner, String exchange) {
        this.partitioner = partitioner;
        this.exchange = exchange;
    }

    /** Runs on the task's thread, before its operators exist. */
    @Override
    public void setup(int count) {
        super.setup(count);
        partitioner.setup(count);
        JobLoader job = (JobLoader) Thread.currentThread().getContextClassLoader();
        channels = job.recording().routes().channelsOf(exchange, TaskThread.subtask(), count);
        keyed = partitioner instanceof KeyGroupStreamPartitioner;
        if (keyed) {
            KeySelector<T, Object> selector = Fields.get(partitioner, "keySelector");
            KeySelector<T, Object> remembering = record -> {
                Object key = selector.getKey(record);
                lastKey = key;
                return key;
            };
            Fields.set(partitioner, "keySelector", remembering);
        }
    }

    @Override
    public int selectChannel(SerializationDelegate<StreamRecord<T>> record) {
        int channel = partitioner.selectChannel(record);
        // An answer out of range is for Flink to refuse, in its own words.
        if (channel >= 0 && channel < channels.length) {
            if (keyed) {
                channels[channel].add(Records.valueOf(record.getInstance()), lastKey);
            } else {
                channels[channel].add(Records.valueOf(record.getInstance()));
            }
        }
        return channel;
    }

    @Override
    public void configure(int maxParallelism) {
        if (partitioner instanceof ConfigurableStreamPartitioner configurable) {
            configurable.configure(maxParallelism);
        }
    }

    @Override
    public StreamPartitioner<T> copy() {
        return new CountingPartitioner<>(partitioner.copy(), exchange);
    }

    @Override
    public SubtaskStateMapper getUpstreamSubtaskStateMapper() {
        return partitioner.getUpstreamSubtaskStateMapper();
    }

    @Override
    public SubtaskStateMapper getDownstreamSubtaskStateMapper() {
        return partitioner.getDownstreamSubtaskStateMapper();
    }

    @Override
    public boolean isPointwise() {
        return partitioner.isPointwise();
    }

    @Override
    public String toString() {
        return partitioner.toString();
    }
}
