package flinkbook.shell.protocol;

import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.Timer;
import java.util.TimerTask;
import org.dflib.jjava.jupyter.channels.IOPubChannel;
import org.dflib.jjava.jupyter.channels.ShellReplyEnvironment;
import org.dflib.jjava.jupyter.kernel.JupyterIO;
import org.dflib.jjava.jupyter.kernel.display.DisplayData;
import org.dflib.jjava.jupyter.messages.ContentType;
import org.dflib.jjava.jupyter.messages.Message;
import org.dflib.jjava.jupyter.messages.publish.PublishDisplayData;
import org.dflib.jjava.jupyter.messages.publish.PublishStream;
import org.dflib.jjava.jupyter.messages.publish.PublishUpdateDisplayData;
import org.jspecify.annotations.Nullable;

/** The kernel's way to the cell: its standard streams and its displays. */
public final class Frontend extends JupyterIO {
    private static final long FLUSH_MILLIS = 50;

    private final CellStream stdout =
            new CellStream(text -> publish(new PublishStream(PublishStream.StreamType.OUT, text)));
    private final CellStream stderr =
            new CellStream(text -> publish(new PublishStream(PublishStream.StreamType.ERR, text)));
    private volatile @Nullable IOPubChannel iopub;
    private volatile @Nullable ShellReplyEnvironment latest;
    private volatile boolean running;
    private volatile boolean stdinAllowed;

    public Frontend() {
        super(StandardCharsets.UTF_8);
    }

    public void publishOn(IOPubChannel channel) {
        iopub = channel;
    }

    /**
     * Sends {@code System.out} and {@code System.err} to the latest cell from now on, and reads {@code System.in} from
     * it.
     */
    public void takeStandardStreams() {
        stdout.interleaveWith(stderr);
        stderr.interleaveWith(stdout);
        System.setOut(new PrintStream(stdout, false, StandardCharsets.UTF_8));
        System.setErr(new PrintStream(stderr, false, StandardCharsets.UTF_8));
        System.setIn(new CellInput(this::askForLine));
        new Timer("flinkbook-streams", true)
                .schedule(
                        new TimerTask() {
                            @Override
                            public void run() {
                                stdout.send();
                                stderr.send();
                            }
                        },
                        FLUSH_MILLIS,
                        FLUSH_MILLIS);
    }

    public void attach(ShellReplyEnvironment env, boolean allowStdin) {
        flush();
        latest = env;
        stdinAllowed = allowStdin;
        running = true;
        setEnv(env);
    }

    public synchronized void detach() {
        running = false;
    }

    public boolean isRunning() {
        return running;
    }

    /** Sends all that was written, and starts the streams' limits anew. */
    public void flush() {
        stdout.finish();
        stderr.finish();
    }

    public void display(DisplayData data) {
        stdout.send();
        stderr.send();
        publish(new PublishDisplayData(data));
    }

    /** Parented to the running cell if there is one, because nbclient ignores the messages of any other. */
    public void update(DisplayData data) {
        publish(new PublishUpdateDisplayData(data));
    }

    private <T extends ContentType<T>> void publish(T content) {
        ShellReplyEnvironment env = latest;
        IOPubChannel channel = iopub;
        if (env != null && channel != null) {
            // JeroMQ closes its signalling channel when the sending thread has been interrupted.
            boolean interrupted = Thread.interrupted();
            channel.sendMessage(new Message<>(env.getContext(), content.getType(), content));
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    private String askForLine() {
        ShellReplyEnvironment env = latest;
        stdout.send();
        return env != null && running && stdinAllowed ? env.readFromStdIn() : "";
    }
}
