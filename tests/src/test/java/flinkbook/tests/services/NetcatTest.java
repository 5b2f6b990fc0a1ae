package flinkbook.tests.services;

import static org.assertj.core.api.Assertions.assertThat;

import flinkbook.tests.kit.SharedKernel;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.List;
import org.junit.jupiter.api.Test;

class NetcatTest extends SharedKernel {
    private static final String ECHO = "env.setParallelism(1); env.socketTextStream(\"localhost\", nc.port()).print();";

    @Test
    void linesWaitForTheJobAndCloseEndsTheStream() {
        kernel.ok("var nc = Netcat.listen(0); nc.send(\"a\", \"你好\"); nc.close();");
        assertThat(kernel.job(ECHO)).containsExactly("a", "你好");
        kernel.ok("nc.send(\"again\"); nc.close();");
        assertThat(kernel.job(ECHO)).containsExactly("again");
        assertThat(kernel.jobError(ECHO)).contains("nobody listens");
    }

    @Test
    void aLaterJobGetsWhatWasSentAfterTheFirstEnded() {
        kernel.ok("var nc = Netcat.listen(0);");
        for (String line : List.of("one", "two", "three")) {
            assertThat(kernel.ok("%%run --lines 1\nnc.send(\"" + line + "\");" + ENV + ECHO + "env.execute();")
                            .displayed())
                    .startsWith(line + "\n");
        }
    }

    @Test
    void aCellWithAFixedPortCanRunAgain() {
        kernel.ok("var nc = Netcat.listen(0);");
        String cell = "var nc = Netcat.listen(" + kernel.value("nc.port()") + "); nc.send(\"once\"); nc.close();";
        kernel.ok(cell);
        kernel.ok(cell);
        assertThat(kernel.job(ECHO)).containsExactly("once");
    }

    @Test
    void aPortInUseIsNamed() throws IOException {
        try (ServerSocket taken = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            for (String start : List.of("Netcat.listen", "Kafka.start")) {
                assertThat(kernel.error(start + "(" + taken.getLocalPort() + ")"))
                        .contains("Port " + taken.getLocalPort() + " cannot be used");
            }
        }
    }
}
