package flinkbook.tests.kit;

import static org.assertj.core.api.Assertions.assertThat;

import flinkbook.tools.Places;
import flinkbook.tools.client.Execution;
import flinkbook.tools.client.KernelClient;
import flinkbook.tools.client.KernelSpec;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A real kernel process, with the shorthands that most tests need: a cell, and what it should give. */
public final class Kernel implements AutoCloseable {
    public static final String ENV = "var env = StreamExecutionEnvironment.getExecutionEnvironment();\n";

    private final KernelClient client;

    private Kernel(KernelClient client) {
        this.client = client;
    }

    /** Without the JVM's optimizing compiler, which would cost tests of small jobs a quarter of their time. */
    public static Kernel start(Path workingFolder) {
        KernelSpec installed = spec();
        List<String> command = new ArrayList<>(installed.argv());
        command.add(1, "-XX:TieredStopAtLevel=1");
        return start(new KernelSpec(command, installed.env()), workingFolder);
    }

    public static Kernel start(KernelSpec spec, Path workingFolder) {
        try {
            return new Kernel(KernelClient.start(spec, workingFolder));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static KernelSpec spec() {
        try {
            return Places.kernel();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public KernelClient client() {
        return client;
    }

    /** Runs a cell that must succeed. */
    public Execution ok(String code) {
        return succeeded(code, client.run(code));
    }

    public Execution ok(String cellId, String code) {
        return succeeded(code, client.run(cellId, code));
    }

    /** Runs a cell that must fail, and returns the error as the user reads it. */
    public String error(String code) {
        return failed(code, client.run(code));
    }

    public String error(String cellId, String code) {
        return failed(code, client.run(cellId, code));
    }

    /** The text of a cell's last value. */
    public String value(String code) {
        return ok(code).value();
    }

    /** The text of each element of an expression that gives a collection. */
    public List<String> list(String expression) {
        String joined = value("(" + expression
                + ").stream().map(element -> element + \"\\u001f\").collect(Collectors.joining()) + \".\"");
        List<String> parts = List.of(joined.split("\u001f", -1));
        return parts.subList(0, parts.size() - 1);
    }

    /** The last job's lines, with their prefixes. */
    public List<String> lines() {
        return list("lastJob().lines()");
    }

    /** The records that the last job's prints wrote, without prefixes. */
    public List<String> values() {
        return list("lastJob().values()");
    }

    /** The same for each subtask, as in "[a, b]". */
    public List<String> lanes() {
        return list("lastJob().valuesBySubtask().values()");
    }

    /** How many records each subtask behind the last job's first edge of a kind received, as in "[2, 0]". */
    public String received(String kind) {
        return value("lastJob().routing(\"" + kind + "\").received()");
    }

    /** The parallelism of each operator of the last job, as in "[1, 4]". */
    public String parallelisms() {
        return value("lastJob().plan().operators().stream().map(operator -> operator.parallelism()).toList()");
    }

    /** Runs statements on a new {@code env}, executes it, and returns the lines of its display. */
    public List<String> job(String statements) {
        return ok(ENV + statements + "\nenv.execute();").displayed().lines().toList();
    }

    /** Runs statements on a new {@code env} and executes it, which must fail. */
    public String jobError(String statements) {
        return error(ENV + statements + "\nenv.execute();");
    }

    private static Execution succeeded(String code, Execution run) {
        assertThat(run.status()).as("%s%n%s", code, run).isEqualTo("ok");
        return run;
    }

    private static String failed(String code, Execution run) {
        assertThat(run.status()).as("%s%n%s", code, run).isEqualTo("error");
        return run.errorText();
    }

    @Override
    public void close() {
        client.close();
    }
}
