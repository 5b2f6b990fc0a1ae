package flinkbook.tests.kit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.net.InetAddress;
import java.nio.ByteBuffer;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** Looks at a kernel's processes from outside. */
public final class Processes {

    private Processes() {}

    /** The addresses on which a process and its descendants listen, from Linux's /proc. */
    public static List<InetAddress> listeningAddresses(ProcessHandle root) throws IOException {
        assumeTrue(Files.exists(Path.of("/proc/net/tcp")), "Needs Linux");
        Set<String> sockets = new HashSet<>();
        for (ProcessHandle process :
                Stream.concat(Stream.of(root), root.descendants()).toList()) {
            try (DirectoryStream<Path> files = Files.newDirectoryStream(Path.of("/proc/" + process.pid() + "/fd"))) {
                files.forEach(file -> sockets.add(targetOf(file)));
            }
        }
        List<InetAddress> addresses = new ArrayList<>();
        for (Path table : Stream.of("/proc/net/tcp", "/proc/net/tcp6")
                .map(Path::of)
                .filter(Files::exists)
                .toList()) {
            for (String row : Files.readAllLines(table)) {
                String[] columns = row.strip().split("\\s+");
                if (columns[3].equals("0A") && sockets.contains("socket:[" + columns[9] + "]")) {
                    ByteBuffer address =
                            ByteBuffer.wrap(HexFormat.of().parseHex(columns[1].split(":")[0]));
                    for (int word = 0; word < address.capacity(); word += 4) {
                        address.putInt(word, Integer.reverseBytes(address.getInt(word)));
                    }
                    addresses.add(InetAddress.getByAddress(address.array()));
                }
            }
        }
        return addresses;
    }

    private static String targetOf(Path link) {
        try {
            return Files.readSymbolicLink(link).toString();
        } catch (IOException closedMeanwhile) {
            return "";
        }
    }

    /** Waits until a process has ended. One whose parent has died may linger as a zombie, which has no command. */
    public static void awaitEnd(ProcessHandle process) throws InterruptedException {
        long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(60);
        while (process.isAlive() && process.info().command().isPresent()) {
            assertThat(System.nanoTime()).as("%s ends", process.info()).isLessThan(deadline);
            Thread.sleep(20);
        }
    }
}
