package flinkbook.shell.protocol;

import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CodingErrorAction;
import java.nio.charset.StandardCharsets;
import java.util.Locale;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One standard stream of the cells. It sends text in batches, and keeps only the start and the end of a flood, which
 * would otherwise trip Jupyter's rate limit and lose text without a word.
 */
public final class CellStream extends OutputStream {
    private static final int HEAD_BYTES = 200_000;
    private static final int TAIL_BYTES = 20_000;
    /** Both streams share one lock, as each sends the other's text before its own to keep the order. */
    private static final Object LOCK = new Object();

    private final Consumer<String> sink;
    private final ByteArrayOutputStream head = new ByteArrayOutputStream();
    private final ByteArrayOutputStream tail = new ByteArrayOutputStream();
    private @Nullable CellStream other;
    private long written;
    private long dropped;
    private int switches;

    CellStream(Consumer<String> sink) {
        this.sink = sink;
    }

    /** A value's text, cut to what a stream would show. */
    public static String shorten(String text) {
        return text.length() <= HEAD_BYTES
                ? text
                : String.format(
                        Locale.ROOT,
                        "%s… (%,d more characters left out)",
                        text.substring(0, HEAD_BYTES),
                        text.length() - HEAD_BYTES);
    }

    void interleaveWith(CellStream stream) {
        other = stream;
    }

    @Override
    public void write(int b) {
        write(new byte[] {(byte) b}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) {
        synchronized (LOCK) {
            // Keeping the order costs a message for each switch, so it ends before the rate limit would.
            if (other != null && other.head.size() > 0 && switches++ < 200) {
                other.send();
            }
            int first = (int) Math.max(0, Math.min(length, HEAD_BYTES - written));
            head.write(bytes, offset, first);
            tail.write(bytes, offset + first, length - first);
            written += length;
            if (tail.size() > 4 * TAIL_BYTES) {
                byte[] all = tail.toByteArray();
                dropped += all.length - TAIL_BYTES;
                tail.reset();
                tail.write(all, all.length - TAIL_BYTES, TAIL_BYTES);
            }
        }
    }

    /** Sends the whole characters that wait. */
    void send() {
        synchronized (LOCK) {
            if (head.size() == 0) {
                return;
            }
            ByteBuffer bytes = ByteBuffer.wrap(head.toByteArray());
            CharBuffer text = CharBuffer.allocate(bytes.remaining());
            StandardCharsets.UTF_8
                    .newDecoder()
                    .onMalformedInput(CodingErrorAction.REPLACE)
                    .decode(bytes, text, false);
            head.reset();
            head.write(bytes.array(), bytes.position(), bytes.remaining());
            if (text.position() > 0) {
                sink.accept(text.flip().toString());
            }
        }
    }

    void finish() {
        synchronized (LOCK) {
            if (dropped > 0) {
                send();
                head.reset();
                String end = tail.toString(StandardCharsets.UTF_8);
                sink.accept(String.format(Locale.ROOT, "%n… about %,d bytes of output left out …%n", dropped)
                        + end.substring(end.indexOf('\n') + 1));
            } else {
                head.writeBytes(tail.toByteArray());
                send();
            }
            tail.reset();
            written = 0;
            dropped = 0;
            switches = 0;
        }
    }
}
