package flinkbook.api;

import java.util.Arrays;
import java.util.stream.Stream;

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

    /** An array, as every loop of user code reads it. It is nearly always empty. */
    private static volatile Thread[] stopping = {};

    private Guard() {}

    /** Makes every loop of user code throw in this thread, for as long as the thread lives. */
    public static synchronized void stop(Thread thread) {
        stopping = Stream.concat(Arrays.stream(stopping), Stream.of(thread))
                .distinct()
                .toArray(Thread[]::new);
        thread.interrupt();
    }

    /** Forgets the stopped threads that have ended, which makes {@link #loop} cheap again. */
    public static synchronized void forgetEnded() {
        stopping = Arrays.stream(stopping).filter(Thread::isAlive).toArray(Thread[]::new);
    }

    public static void loop() {
        Thread[] threads = stopping;
        if (threads.length > 0 && Arrays.asList(threads).contains(Thread.currentThread())) {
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
