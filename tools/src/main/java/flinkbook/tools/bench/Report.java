package flinkbook.tools.bench;

import flinkbook.tools.client.Execution;
import flinkbook.tools.client.KernelClient;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Predicate;

/** Collects samples by row, and prints medians, spreads and ratios. */
final class Report {

    /** One line of the table. With a goal, the peer's median divided by ours should reach it. */
    static final class Row {
        private final List<Double> ours = new ArrayList<>();
        private final List<Double> peers = new ArrayList<>();
        private double goal;
        private String note = "";

        Row goal(double ratio) {
            goal = ratio;
            return this;
        }

        void add(boolean isPeer, double sample) {
            (isPeer ? peers : ours).add(sample);
        }

        void add(double sample) {
            ours.add(sample);
        }

        void note(String text) {
            note = text;
        }
    }

    private final Map<String, Row> rows = new LinkedHashMap<>();

    Row row(String name) {
        return rows.computeIfAbsent(name, key -> new Row());
    }

    static double millisSince(long start) {
        return (System.nanoTime() - start) / 1e6;
    }

    /** Runs a cell, checks its outcome, and returns how long it took. */
    static double time(KernelClient kernel, String id, String code, Predicate<Execution> right) {
        long start = System.nanoTime();
        Execution run = kernel.run(id, code);
        double millis = millisSince(start);
        require(right.test(run), code + "\n" + run);
        return millis;
    }

    static void require(boolean right, String what) {
        if (!right) {
            throw new IllegalStateException(
                    "A benchmark gave a wrong result:\n" + what.substring(0, Math.min(what.length(), 3000)));
        }
    }

    /** A process's resident memory, in MB. */
    static double memoryOf(ProcessHandle process) {
        try {
            Process ps = new ProcessBuilder("ps", "-o", "rss=", "-p", String.valueOf(process.pid())).start();
            return ps.inputReader().lines().mapToDouble(Double::parseDouble).sum() / 1024;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    void print() {
        System.out.printf("%n%-58s %-22s %-22s %s%n", "", "Flinkbook", "peer", "ratio");
        rows.forEach((name, row) -> {
            double ratio = row.peers.isEmpty() ? 0 : median(row.peers) / median(row.ours);
            String verdict = row.goal == 0
                    ? ""
                    : String.format(Locale.ROOT, " (goal %sx: %s)", row.goal, ratio >= row.goal ? "met" : "MISSED");
            String compared = ratio == 0 ? "" : String.format(Locale.ROOT, "%.2fx", ratio);
            System.out.println(String.format(
                            "%-58s %-22s %-22s %s%s %s",
                            name, summary(row.ours), summary(row.peers), compared, verdict, row.note)
                    .stripTrailing());
        });
    }

    private static String summary(List<Double> samples) {
        if (samples.size() < 2) {
            return samples.isEmpty() ? "" : String.format(Locale.ROOT, "%.0f", samples.get(0));
        }
        return String.format(
                Locale.ROOT, "%.0f (%.0f-%.0f)", median(samples), Collections.min(samples), Collections.max(samples));
    }

    private static double median(List<Double> samples) {
        List<Double> sorted = samples.stream().sorted().toList();
        return (sorted.get((sorted.size() - 1) / 2) + sorted.get(sorted.size() / 2)) / 2;
    }
}
