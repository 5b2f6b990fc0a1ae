package flinkbook.tests.programs;

import static org.assertj.core.api.Assertions.assertThat;

import flinkbook.tests.kit.Kernel;
import flinkbook.tests.kit.SharedKernel;
import flinkbook.tools.client.Execution;
import java.io.IOException;
import java.nio.file.Files;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;

class MavenTest extends SharedKernel {

    @Test
    void lombokWorksInProgramsAndCells() throws IOException {
        write(
                "shop/h/Order.java",
                "package h; @lombok.Data @lombok.AllArgsConstructor @lombok.NoArgsConstructor public class Order { private String item; private int count; }");
        kernel.ok("%maven org.projectlombok:lombok:1.18.42\n%sources shop");
        assertThat(kernel.ok("""
                package h;
                public class Job {
                    public static void main(String[] args) throws Exception {
                        var env = org.apache.flink.streaming.api.environment.StreamExecutionEnvironment.createLocalEnvironment(1);
                        env.fromData(new Order("茶", 1), new Order("茶", 2)).keyBy(Order::getItem).sum("count").print();
                        env.execute();
                    }
                }""").text()).endsWith("Order(item=茶, count=3)");
        kernel.ok("import lombok.Value;\n@Value public class Point { int x; }");
        assertThat(kernel.value("new Point(4).getX()")).isEqualTo("4");
    }

    @Test
    void gsonAndCepServeCellsAndJobs() {
        assertThat(kernel.ok(
                                "%maven com.google.code.gson:gson:2.10.1 org.apache.flink:flink-cep_2.12:1.13.0 org.apache.flink:flink-streaming-java:1.17.0")
                        .streamed())
                .contains("Using flink-cep 1.20.5", "flink-streaming-java 1.20.5 is already here");
        assertThat(kernel.job("""
                import org.apache.flink.cep.CEP;
                import org.apache.flink.cep.pattern.Pattern;
                env.setParallelism(1);
                CEP.pattern(env.fromData(1, 2, 3), Pattern.<Integer>begin("first").next("second")).inProcessingTime()
                    .select(match -> new com.google.gson.Gson().toJson(new TreeMap<>(match))).print();""")).containsExactly("{\"first\":[1],\"second\":[2]}", "{\"first\":[2],\"second\":[3]}");
    }

    @Test
    void rocksDbHoldsState() {
        kernel.ok("%maven org.apache.flink:flink-statebackend-rocksdb:1.20.5");
        Execution run = kernel.ok("""
                var env = StreamExecutionEnvironment.getExecutionEnvironment(Configuration.fromMap(Map.of("state.backend.type", "rocksdb")));
                env.fromData(1, 2).keyBy(n -> 0).map(new RichMapFunction<Integer, String>() {
                    public String map(Integer n) { return getRuntimeContext().getState(new ValueStateDescriptor<>("s", Types.INT)).getClass().getSimpleName(); }
                }).print();
                env.execute();""");
        assertThat(run.displayed()).contains("RocksDBValueState");
    }

    @Test
    void theUsersMirrorIsUsed() throws IOException {
        write(
                "mirror/test/only/here/1/here-1.pom",
                "<project><modelVersion>4.0.0</modelVersion><groupId>test.only</groupId><artifactId>here</artifactId><version>1</version></project>");
        try (ZipOutputStream jar =
                new ZipOutputStream(Files.newOutputStream(folder.resolve("mirror/test/only/here/1/here-1.jar")))) {
            jar.putNextEntry(new ZipEntry("from-the-mirror.txt"));
        }
        write(
                "home/.m2/settings.xml",
                "<settings><mirrors><mirror><id>own</id><mirrorOf>*</mirrorOf><url>"
                        + folder.resolve("mirror").toUri() + "</url></mirror></mirrors></settings>");
        try (Kernel mirrored = Kernel.start(
                Kernel.spec().with("JAVA_TOOL_OPTIONS", "\"-Duser.home=" + folder.resolve("home") + "\""), folder)) {
            assertThat(mirrored.value(
                            "%maven test.only:here:1\nClassLoader.getSystemResource(\"from-the-mirror.txt\") != null"))
                    .isEqualTo("true");
            assertThat(mirrored.error("%maven test.only:absent:1")).contains("Could not get test.only:absent:1");
            assertThat(mirrored.error("%maven gson")).contains("group:artifact:version");
        }
    }
}
