var env = StreamExecutionEnvironment.getExecutionEnvironment();
env.fromElements("to be or", "not to be")
    .flatMap((String line, Collector<Tuple2<String, Integer>> out) -> {
        for (String word : line.split(" ")) out.collect(Tuple2.of(word, 1));
    })
    .returns(Types.TUPLE(Types.STRING, Types.INT))
    .keyBy(pair -> pair.f0)
    .sum(1)
    .print("count");
env.execute();
// cell
// may fail
import org.apache.flink.connector.kafka.sink.*;
import org.apache.flink.connector.kafka.source.*;
import org.apache.flink.connector.kafka.source.enumerator.initializer.OffsetsInitializer;
var kafka = Kafka.start();
kafka.send("in", "a");
var env = StreamExecutionEnvironment.getExecutionEnvironment();
var source = KafkaSource.<String>builder().setBootstrapServers(kafka.bootstrapServers()).setTopics("in")
    .setValueOnlyDeserializer(new SimpleStringSchema()).setBounded(OffsetsInitializer.latest()).build();
var toOut = KafkaRecordSerializationSchema.<String>builder().setTopic("out").setValueSerializationSchema(new SimpleStringSchema()).build();
env.fromSource(source, WatermarkStrategy.noWatermarks(), "in")
    .sinkTo(KafkaSink.<String>builder().setBootstrapServers(kafka.bootstrapServers()).setRecordSerializer(toOut).build());
env.execute();
kafka.read("out");
// The broker writes its archive as it exits, beside the cells that follow.
var broker = ProcessHandle.of(kafka.pid()).orElseThrow();
broker.destroy();
// cell
public class Visit { public String site; public long time; }
record Total(String site, long count) {}
Visit visit(long time) { var visit = new Visit(); visit.site = "site " + time % 3; visit.time = time; return visit; }
var env = StreamExecutionEnvironment.getExecutionEnvironment();
env.fromSequence(1, 20)
    .map(time -> visit(time))
    .assignTimestampsAndWatermarks(WatermarkStrategy.<Visit>forMonotonousTimestamps().withTimestampAssigner((visit, last) -> visit.time))
    .keyBy(visit -> visit.site)
    .window(TumblingEventTimeWindows.of(Duration.ofMillis(5)))
    .reduce((a, b) -> a)
    .map(visit -> new Total(visit.site, 1))
    .rebalance()
    .filter(total -> total.count() > 0)
    .print();
env.execute();
check("none").values("a")
// cell
%%run --lines 5
var env = StreamExecutionEnvironment.getExecutionEnvironment();
env.enableCheckpointing(50);
env.addSource(new RichParallelSourceFunction<List<Integer>>() {
    private volatile boolean running = true;
    public void run(SourceContext<List<Integer>> out) throws Exception {
        while (running) { out.collect(Arrays.asList(1, 2)); Thread.sleep(100); }
    }
    public void cancel() { running = false; }
}).global().print();
env.execute();
// cell
package training;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
public class Program {
    public static void main(String[] args) throws Exception {
        StreamExecutionEnvironment env = StreamExecutionEnvironment.getExecutionEnvironment();
        env.fromData(1, 2).partitionCustom((key, count) -> key, n -> n).print();
        env.execute();
    }
}
// cell
// may fail
var env = StreamExecutionEnvironment.getExecutionEnvironment();
env.fromData(0).map(n -> 1 / n).print();
env.execute();
// cell
// may fail
env.missing();
// cell
// may fail
broker.onExit().get(60, TimeUnit.SECONDS);
