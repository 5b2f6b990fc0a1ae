package flinkbook.tools.client;

import com.google.gson.Gson;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.net.BindException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.charset.StandardCharsets;
import java.security.GeneralSecurityException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.Stream;
import org.dflib.jjava.jupyter.messages.HMACGenerator;
import org.zeromq.SocketType;
import org.zeromq.ZContext;
import org.zeromq.ZMQ;
import org.zeromq.ZMsg;

/** The sockets to one kernel, and Jupyter's signed messages on them. */
final class Wire implements AutoCloseable {
    private static final String DELIMITER = "<IDS|MSG>";
    private static final List<String> PORTS =
            List.of("shell_port", "control_port", "iopub_port", "stdin_port", "hb_port");
    private static final Gson GSON = new Gson();
    /** Never handed out twice, as a kernel takes a moment to bind its ports and another may start meanwhile. */
    private static final Set<Integer> USED = ConcurrentHashMap.newKeySet();

    /** A message from the kernel; the parent is the id of the request that it answers. */
    record Message(String type, String parent, JsonObject content) {}

    private final String key = UUID.randomUUID().toString();
    private final String session = UUID.randomUUID().toString();
    private final Map<String, Object> connection =
            new HashMap<>(Map.of("ip", "127.0.0.1", "transport", "tcp", "signature_scheme", "hmac-sha256", "key", key));
    private final ZContext context = new ZContext();
    private final HMACGenerator signer;
    private final ZMQ.Socket shell;
    private final ZMQ.Socket control;
    private final ZMQ.Poller poller = context.createPoller(3);

    Wire() throws IOException {
        for (String name : PORTS) {
            connection.put(name, freePort());
        }
        try {
            signer = new HMACGenerator("hmac-sha256", key);
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
        shell = connect(SocketType.DEALER, "shell_port");
        control = connect(SocketType.DEALER, "control_port");
        connect(SocketType.SUB, "iopub_port").subscribe("");
    }

    /** Below the range from which systems pick the ports of outgoing connections, which could take it first. */
    private static int freePort() throws IOException {
        for (int tries = 0; ; tries++) {
            int port = ThreadLocalRandom.current().nextInt(12_000, 32_000);
            try (ServerSocket trial = new ServerSocket(port, 1, InetAddress.getLoopbackAddress())) {
                if (USED.add(trial.getLocalPort())) {
                    return port;
                }
            } catch (BindException taken) {
                if (tries > 100) {
                    throw taken;
                }
            }
        }
    }

    private ZMQ.Socket connect(SocketType type, String port) {
        ZMQ.Socket socket = context.createSocket(type);
        socket.setReconnectIVL(10);
        socket.setHandshakeIvl(2000);
        socket.setRcvHWM(0);
        socket.connect("tcp://127.0.0.1:" + connection.get(port));
        poller.register(socket, ZMQ.Poller.POLLIN);
        return socket;
    }

    String connectionFile() {
        return GSON.toJson(connection);
    }

    /** Sends a request, and returns its id. */
    String send(String type, Map<String, ?> content, Map<String, ?> metadata) {
        String id = UUID.randomUUID().toString();
        Map<String, String> header = Map.of(
                "msg_id",
                id,
                "username",
                "flinkbook",
                "session",
                session,
                "date",
                Instant.now().toString(),
                "msg_type",
                type,
                "version",
                "5.3");
        byte[][] parts = Stream.of(header, Map.of(), metadata, content)
                .map(part -> GSON.toJson(part).getBytes(StandardCharsets.UTF_8))
                .toArray(byte[][]::new);
        ZMsg message = ZMsg.newStringMsg(DELIMITER, signer.calculateSignature(parts));
        Arrays.stream(parts).forEach(message::add);
        message.send(type.equals("interrupt_request") || type.equals("shutdown_request") ? control : shell);
        return id;
    }

    /** The messages that have arrived, or else those that arrive within the time. */
    List<Message> receive(long millis) {
        List<Message> messages = new ArrayList<>();
        poller.poll(millis);
        for (int i = 0; i < poller.getNext(); i++) {
            if (poller.pollin(i)) {
                List<String> frames = ZMsg.recvMsg(poller.getSocket(i)).stream()
                        .map(frame -> frame.getString(StandardCharsets.UTF_8))
                        .toList();
                int header = frames.indexOf(DELIMITER) + 2;
                JsonElement parent = json(frames.get(header + 1)).get("msg_id");
                messages.add(new Message(
                        json(frames.get(header)).get("msg_type").getAsString(),
                        parent == null ? "" : parent.getAsString(),
                        json(frames.get(header + 3))));
            }
        }
        return messages;
    }

    private static JsonObject json(String frame) {
        return JsonParser.parseString(frame).getAsJsonObject();
    }

    @Override
    public void close() {
        poller.close();
        context.close();
    }
}
