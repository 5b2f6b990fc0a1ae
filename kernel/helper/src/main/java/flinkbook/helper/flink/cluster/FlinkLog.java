package flinkbook.helper.flink.cluster;

import flinkbook.api.Scratch;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.logging.FileHandler;
import java.util.logging.LogManager;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import org.apache.flink.util.ExceptionUtils;

/** Sends what Flink and the connectors log to a file of bounded size, and so keeps it out of the cells. */
public final class FlinkLog {
    private static final int FILE_BYTES = 8 << 20;
    private static boolean installed;

    private FlinkLog() {}

    public static Path file() {
        return Scratch.folder("log").resolve("flink-0.log");
    }

    public static synchronized void install() {
        if (installed) {
            return;
        }
        installed = true;
        try {
            FileHandler file = new FileHandler(
                    Scratch.folder("log").toString().replace("%", "%%") + "/flink-%g.log", FILE_BYTES, 2);
            file.setEncoding(StandardCharsets.UTF_8.name());
            file.setFormatter(new OneLine());
            LogManager.getLogManager().reset();
            Logger.getLogger("").addHandler(file);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The JDK's own format takes two lines, and a millisecond. */
    private static final class OneLine extends java.util.logging.Formatter {
        @Override
        public String format(LogRecord entry) {
            String trace = entry.getThrown() == null ? "" : ExceptionUtils.stringifyException(entry.getThrown());
            return entry.getInstant() + " " + entry.getLevel().getName() + " " + entry.getLoggerName() + " - "
                    + formatMessage(entry) + "\n" + trace;
        }
    }
}
