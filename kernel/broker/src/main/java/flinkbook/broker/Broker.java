package flinkbook.broker;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Properties;
import kafka.Kafka;
import kafka.tools.StorageTool;
import org.apache.kafka.common.Uuid;

/**
 * Formats a folder and runs a single KRaft node on it. The arguments are the folder, the port and the controller's
 * port.
 */
public final class Broker {

    private Broker() {}

    public static void main(String[] args) throws IOException {
        System.setProperty("org.slf4j.simpleLogger.defaultLogLevel", "error");
        Properties settings = new Properties();
        try (InputStream fixed = Broker.class.getResourceAsStream("broker.properties")) {
            settings.load(fixed);
        }
        settings.setProperty("log.dirs", Path.of(args[0], "data").toString());
        settings.setProperty("listeners", "PLAINTEXT://127.0.0.1:" + args[1] + ",CONTROLLER://127.0.0.1:" + args[2]);
        settings.setProperty("controller.quorum.voters", "1@127.0.0.1:" + args[2]);
        Path file = Path.of(args[0], "server.properties");
        try (OutputStream out = Files.newOutputStream(file)) {
            settings.store(out, null);
        }
        StorageTool.execute(
                new String[] {"format", "--cluster-id=" + Uuid.randomUuid(), "--config=" + file}, System.out);
        Kafka.main(new String[] {file.toString()});
    }
}
