package flinkbook.api;

import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Called by user code, which the shell rewrites as it loads it, so that a loop can be stopped and exit is harmless. */
public final class Guard {

    /** Thrown inside a loop of a thread that was told to stop. */
    public static final class Stopped extends RuntimeException {
        private static final long serialVersionUID = 1L;

        public Stopped() {
            super("Stopped.");
        }
    }

    /** Thrown in place of {@code System.exit}. An Error, so that {@code catch (Exception e)} lets it pass. */
    public static final class Exit extends Error {
        private static final long serialVersionUID = 1L;
        private final int status;

        Exit(int status) {
            super("The program called System.exit(" + status + ").");
            this.status = status;
        }

        public int status() {
            return status;
        }
    }

    private static final Set<Thread> STOPPING = ConcurrentHashMap.newKeySet();
    private static volatile boolean anyStopping;

    private Guard() {}

    /** Makes every loop of user code throw in this thread, for as long as the thread lives. */
    public static synchronized void stop(Thread thread) {
        STOPPING.add(thread);
        anyStopping = true;
        thread.interrupt();
    }

    /** Forgets the stopped threads that have ended, which makes {@link #loop} cheap again. */
    public static synchronized void forgetEnded() {
        STOPPING.removeIf(thread -> !thread.isAlive());
        anyStopping = !STOPPING.isEmpty();
    }

    public static void loop() {
        if (anyStopping && STOPPING.contains(Thread.currentThread())) {
            throw new Stopped();
        }
    }

    @SuppressWarnings("DoNotCallSuggester")
    public static void exit(int status) {
        throw new Exit(status);
    }

    public static void exit(Runtime runtime, int status) {
        exit(status);
    }
}
