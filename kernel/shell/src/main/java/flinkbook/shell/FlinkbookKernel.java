package flinkbook.shell;

import flinkbook.api.CellNames;
import flinkbook.api.Guard;
import flinkbook.api.Notebook;
import flinkbook.api.UserError;
import flinkbook.shell.eval.Assistant;
import flinkbook.shell.eval.Cell;
import flinkbook.shell.eval.Evaluator;
import flinkbook.shell.eval.Origin;
import flinkbook.shell.eval.Shell;
import flinkbook.shell.eval.Worker;
import flinkbook.shell.history.Run;
import flinkbook.shell.history.Runs;
import flinkbook.shell.loading.Libraries;
import flinkbook.shell.magics.ClasspathMagic;
import flinkbook.shell.magics.LoadMagic;
import flinkbook.shell.magics.MagicCalls;
import flinkbook.shell.magics.MavenMagic;
import flinkbook.shell.magics.SourcesMagic;
import flinkbook.shell.magics.TimeMagic;
import flinkbook.shell.magics.TraceMagic;
import flinkbook.shell.programs.Programs;
import flinkbook.shell.protocol.CellStream;
import flinkbook.shell.protocol.Connection;
import flinkbook.shell.protocol.Frontend;
import flinkbook.shell.report.ErrorReports;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.dflib.jjava.jupyter.channels.ShellReplyEnvironment;
import org.dflib.jjava.jupyter.kernel.BaseKernel;
import org.dflib.jjava.jupyter.kernel.BaseNotebookStatics;
import org.dflib.jjava.jupyter.kernel.HelpLink;
import org.dflib.jjava.jupyter.kernel.LanguageInfo;
import org.dflib.jjava.jupyter.kernel.ReplacementOptions;
import org.dflib.jjava.jupyter.kernel.comm.CommManager;
import org.dflib.jjava.jupyter.kernel.display.DisplayData;
import org.dflib.jjava.jupyter.kernel.display.Renderer;
import org.dflib.jjava.jupyter.kernel.display.mime.MIMEType;
import org.dflib.jjava.jupyter.kernel.magic.MagicsRegistry;
import org.dflib.jjava.jupyter.kernel.util.StringStyler;
import org.dflib.jjava.jupyter.messages.Header;
import org.dflib.jjava.jupyter.messages.Message;
import org.dflib.jjava.jupyter.messages.MessageType;
import org.dflib.jjava.jupyter.messages.publish.PublishError;
import org.dflib.jjava.jupyter.messages.publish.PublishExecuteInput;
import org.dflib.jjava.jupyter.messages.publish.PublishExecuteResult;
import org.dflib.jjava.jupyter.messages.reply.HistoryReply;
import org.dflib.jjava.jupyter.messages.request.ExecuteRequest;
import org.dflib.jjava.jupyter.messages.request.HistoryRequest;
import org.dflib.jjava.jupyter.messages.request.KernelInfoRequest;
import org.jspecify.annotations.Nullable;

/** Answers Jupyter's requests. */
public final class FlinkbookKernel extends BaseKernel implements Notebook.Host {
    private final Frontend frontend;
    private final Runs runs = new Runs();
    private final Worker worker = new Worker();
    private final Libraries libraries = new Libraries();
    private final Shell shell = new Shell(libraries);
    private final Programs programs = new Programs(shell, libraries, worker, runs);
    private final Evaluator evaluator;
    private final Assistant assistant = new Assistant(shell);
    private final ErrorReports reports = new ErrorReports(programs::locate);
    private final Hooks hooks;

    private FlinkbookKernel(Frontend frontend) {
        super(
                "Flinkbook",
                "0.1.0",
                new LanguageInfo.Builder("java")
                        .version(Runtime.version().toString())
                        .mimetype("text/x-java")
                        .fileExtension(".jsh")
                        .pygments("java")
                        .codemirror("java")
                        .build(),
                List.of(new HelpLink(
                        "Flink DataStream API",
                        "https://nightlies.apache.org/flink/flink-docs-release-1.20/docs/dev/datastream/overview/")),
                null,
                frontend,
                new CommManager(),
                new Renderer(),
                null,
                new MagicsRegistry(),
                true,
                new StringStyler.Builder().build());
        this.frontend = frontend;
        this.evaluator = new Evaluator(shell, programs, worker, runs, new MagicCalls(this));
        this.hooks = new Hooks(frontend, runs, shell, evaluator, programs, libraries, reports);
        TimeMagic time = new TimeMagic();
        magicsRegistry
                .registerLineMagic("classpath", new ClasspathMagic(this::addLibraries))
                .registerLineMagic("maven", new MavenMagic(this::addLibraries, worker))
                .registerLineMagic("load", new LoadMagic(evaluator))
                .registerLineMagic("sources", new SourcesMagic(programs))
                .registerLineMagic("trace", new TraceMagic(reports))
                .registerLineMagic("time", time)
                .registerCellMagic("time", time);
        programs.onExit(() -> hooks.interrupted(runs.current()));
    }

    static FlinkbookKernel create() {
        return new FlinkbookKernel(new Frontend());
    }

    @Override
    public void onStartup() {
        frontend.takeStandardStreams();
        shell.importByDefault(List.of("static " + BaseNotebookStatics.class.getName() + ".*"));
        super.onStartup();
        shell.startInBackground();
        new HeapWatch().start(this::heapFull);
    }

    void serve(Connection connection) {
        frontend.publishOn(connection.getIOPub());
        becomeHandlerForConnection(connection);
        connection.connect();
    }

    private void addLibraries(List<Path> paths) {
        libraries.add(paths);
        shell.addToClasspath(paths);
        installDefaultExtensions();
    }

    @Override
    public Notebook notebook() {
        return hooks;
    }

    @Override
    protected synchronized void handleExecuteRequest(ShellReplyEnvironment env, Message<ExecuteRequest> message) {
        ExecuteRequest request = message.getContent();
        int count = request.isSilent() ? executionCount.get() - 1 : executionCount.getAndIncrement();
        commManager.setMessageContext(message);
        worker.reset();
        frontend.attach(env, request.isStdinEnabled());
        env.setBusyDeferIdle();
        if (!request.isSilent()) {
            env.publish(new PublishExecuteInput(request.getCode(), count));
        }
        Map<String, Object> reply = new HashMap<>(Map.of("execution_count", count));
        try {
            DisplayData value = runCell(request.getCode(), count, message.getNonNullMetadata());
            frontend.flush();
            if (value != null && !request.isSilent()) {
                env.publish(new PublishExecuteResult(count, value));
            }
            reply.putAll(Map.of("status", "ok", "payload", List.of(), "user_expressions", Map.of()));
        } catch (Throwable thrown) {
            PublishError error = reports.of(thrown);
            frontend.flush();
            env.publish(error);
            reply.putAll(Map.of(
                    "status", "error",
                    "ename", error.getErrorName(),
                    "evalue", error.getErrorMessage(),
                    "traceback", error.getStacktrace()));
            if (request.shouldStopOnError()) {
                Connection.abortQueuedCells();
            }
        }
        frontend.detach();
        env.reply(Connection.reply(message, MessageType.EXECUTE_REPLY, reply));
    }

    private @Nullable DisplayData runCell(String code, int count, Map<String, Object> metadata) {
        if (code.isBlank()) {
            return null;
        }
        Cell cell = evaluator.parse(code);
        Run run = runs.start(count, cell.source(), cell.declaredNames(), metadata);
        try {
            hooks.started(run);
            Object value = evaluator.evaluate(cell, new Origin(run, cell.source()));
            return value == null || hooks.hides(value) ? null : worker.call(() -> present(value));
        } catch (RuntimeException | Error e) {
            runs.fail(run);
            throw e;
        } finally {
            hooks.ended(run);
        }
    }

    private DisplayData present(Object value) {
        DisplayData display = value instanceof DisplayData data ? data : renderer.render(value);
        if (display.getData(MIMEType.TEXT_PLAIN) instanceof CharSequence text) {
            display.putText(CellStream.shorten(CellNames.plain(text.toString())));
        }
        return display;
    }

    @Override
    public @Nullable Object evalRaw(String source) {
        return evaluator.evaluatePart(source);
    }

    @Override
    public void display(DisplayData data) {
        frontend.display(data);
    }

    @Override
    public void interrupt() {
        if (frontend.isRunning()) {
            hooks.interrupted(runs.current());
            worker.interrupt(new Guard.Stopped());
        }
    }

    private void heapFull(String message) {
        worker.interrupt(new UserError(message));
        hooks.heapFull(message);
    }

    @Override
    public @Nullable DisplayData inspect(String code, int at, boolean extraDetail) {
        return assistant.inspect(code, Assistant.index(code, at));
    }

    @Override
    public ReplacementOptions complete(String code, int at) {
        return assistant.complete(code, Assistant.index(code, at), magicsRegistry);
    }

    @Override
    public String isComplete(String code) {
        return assistant.isComplete(code);
    }

    @Override
    protected void handleKernelInfoRequest(ShellReplyEnvironment env, Message<KernelInfoRequest> message) {
        env.setBusyDeferIdle();
        Map<String, Object> info = Map.of(
                "status", "ok",
                "protocol_version", Header.PROTOCOL_VERISON,
                "implementation", name,
                "implementation_version", version,
                "language_info", languageInfo,
                "banner", getBanner(),
                "help_links", helpLinks);
        env.reply(Connection.reply(message, MessageType.KERNEL_INFO_REPLY, info));
    }

    @Override
    protected void handleHistoryRequest(ShellReplyEnvironment env, Message<HistoryRequest> message) {
        env.setBusyDeferIdle();
        env.reply(new HistoryReply(List.of()));
    }
}
