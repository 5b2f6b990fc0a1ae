package flinkbook.shell.programs;

import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.LambdaExpressionTree;
import com.sun.source.tree.MemberReferenceTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.TreePath;
import com.sun.source.util.TreePathScanner;
import com.sun.source.util.Trees;
import flinkbook.api.CellNames;
import flinkbook.api.LambdaCall;
import flinkbook.api.SourceLine;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.PrimitiveType;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.Types;
import org.jspecify.annotations.Nullable;

/**
 * Finds the calls that take a lambda in an attributed tree, with the types that erasure takes from them at run time.
 */
final class LambdaCalls extends TreePathScanner<@Nullable Void, @Nullable Void> {
    private final Trees trees;
    private final Types types;
    private final CompilationUnitTree unit;
    private final IntFunction<SourceLine> lines;
    private final List<LambdaCall> calls = new ArrayList<>();
    private @Nullable TypeMirror collected;

    private LambdaCalls(JavacTask task, CompilationUnitTree unit, IntFunction<SourceLine> lines) {
        this.trees = Trees.instance(task);
        this.types = task.getTypes();
        this.unit = unit;
        this.lines = lines;
    }

    static List<LambdaCall> in(JavacTask task, CompilationUnitTree unit, IntFunction<SourceLine> lines) {
        LambdaCalls scanner = new LambdaCalls(task, unit, lines);
        scanner.scan(unit, null);
        return scanner.calls;
    }

    @Override
    public @Nullable Void visitMethodInvocation(MethodInvocationTree call, @Nullable Void unused) {
        scan(call.getMethodSelect(), null);
        boolean takesLambda = call.getArguments().stream()
                .anyMatch(argument ->
                        argument instanceof LambdaExpressionTree || argument instanceof MemberReferenceTree);
        if (takesLambda) {
            collected = null;
        }
        scan(call.getArguments(), null);
        if (!(call.getMethodSelect() instanceof MemberSelectTree select)) {
            return null;
        }
        String method = select.getIdentifier().toString();
        if (method.equals("collect") && call.getArguments().size() == 1) {
            TypeMirror argument = trees.getTypeMirror(
                    new TreePath(getCurrentPath(), call.getArguments().get(0)));
            collected = argument != null && argument.getKind().isPrimitive()
                    ? types.boxedClass((PrimitiveType) argument).asType()
                    : argument;
        }
        boolean told = getCurrentPath().getParentPath().getLeaf() instanceof MemberSelectTree next
                && next.getIdentifier().contentEquals("returns");
        if (takesLambda
                && !told
                && trees.getTypeMirror(getCurrentPath()) instanceof DeclaredType stream
                && !stream.getTypeArguments().isEmpty()) {
            String type = stream.getTypeArguments()
                    .get(stream.getTypeArguments().size() - 1)
                    .toString();
            // With no declared types, javac infers Object for a flatMap, and only what it collects tells more.
            String produced = type.equals("java.lang.Object") && collected != null ? collected.toString() : type;
            int line = (int)
                    unit.getLineMap().getLineNumber(trees.getSourcePositions().getEndPosition(unit, select));
            calls.add(new LambdaCall(lines.apply(line), line, method, CellNames.plain(produced)));
        }
        return null;
    }
}
