// job map prints chen EDIT
env.fromElements("ada", "bo", "chen", "dara").map(name -> name + " EDIT").print();
// job word count prints (to,EDIT)
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.java.tuple.Tuple2;
import org.apache.flink.util.Collector;
env.fromElements("to be or", "not to be")
    .flatMap((String line, Collector<Tuple2<String, Integer>> out) -> {
        for (String word : line.split(" ")) out.collect(Tuple2.of(word, EDIT));
    })
    .returns(Types.TUPLE(Types.STRING, Types.INT))
    .keyBy(pair -> pair.f0)
    .sum(1)
    .print();
// job several statements prints 2> 7/EDIT
int limit = 2;
var numbers = env.fromElements(1, 2, 3, 4, 5, 6, 7, 8);
var routed = numbers.filter(n -> n > limit).partitionCustom((key, count) -> key % 2, n -> n);
routed.map(n -> n + "/EDIT").print();
// job classes in the cell prints shop.com EDIT
import org.apache.flink.api.common.functions.RichMapFunction;
public class Access {
    public String domain;
    public long traffic;
    public String toString() { return domain + " " + traffic; }
}
class Parse extends RichMapFunction<String, Access> {
    public Access map(String line) {
        var access = new Access();
        access.domain = line.split(",")[0];
        access.traffic = Long.parseLong(line.split(",")[1]) * EDIT;
        return access;
    }
}
env.fromElements("shop.com,1", "news.com,2", "news.com,3").map(new Parse()).keyBy(access -> access.domain).sum("traffic").print();
// job window prints EDIT:6
import java.time.Duration;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.streaming.api.windowing.assigners.TumblingEventTimeWindows;
env.fromElements(1L, 2L, 3L, 11L, 12L)
    .assignTimestampsAndWatermarks(WatermarkStrategy.<Long>forMonotonousTimestamps().withTimestampAssigner((time, last) -> time))
    .keyBy(time -> time / 10)
    .window(TumblingEventTimeWindows.of(Duration.ofMillis(10)))
    .reduce(Long::sum)
    .map(sum -> "EDIT:" + sum)
    .print();
