package flinkbook.shell.eval;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.EmptyStatementTree;
import com.sun.source.tree.ExpressionStatementTree;
import com.sun.source.tree.LiteralTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.lang.model.element.Modifier;

/** Cuts a cell into pieces where JShell would, and asks javac's parser what each piece is. */
final class CellParser {
    private static final Pattern BLANK = Pattern.compile("(?:\\s++|//[^\\n]*+|/\\*(?s:.*?)\\*/)*+");
    private static final Pattern IMPORT = Pattern.compile("import\\s+(?:static\\s+)?([^;]+?)\\s*;");
    private static final String AS_STATEMENT = "class $ { void $() { ";
    private static final String AS_MEMBER = "class $ { ";

    private final Shell shell;

    CellParser(Shell shell) {
        this.shell = shell;
    }

    Cell parse(String code) {
        shell.endWarmUp();
        String source = SourceText.normalize(code);
        if (SourceText.isWholeFile(source)) {
            return new Cell(source, List.of(new Piece.SourceFile(source, 0)));
        }
        return parseSnippets(source);
    }

    Cell parseSnippets(String source) {
        List<Piece> pieces = split(source);
        List<String> trials = pieces.stream()
                .filter(Piece.Malformed.class::isInstance)
                .flatMap(piece -> Stream.of(AS_STATEMENT + closed(piece) + "} }", AS_MEMBER + closed(piece) + "}"))
                .toList();
        Iterator<Syntax> parsed = Syntax.of(trials).iterator();
        return new Cell(
                source,
                pieces.stream()
                        .map(piece -> piece instanceof Piece.Malformed
                                ? classify(piece, parsed.next(), parsed.next())
                                : piece)
                        .toList());
    }

    /** Where the next code starts, past blanks and comments. */
    static int skipBlank(String source, int from) {
        Matcher blank = BLANK.matcher(source).region(from, source.length());
        return blank.lookingAt() ? blank.end() : from;
    }

    /** Java code comes out as malformed until it is classified. */
    private List<Piece> split(String source) {
        List<Piece> pieces = new ArrayList<>();
        Matcher imported = IMPORT.matcher(source);
        for (int at = skipBlank(source, 0); at < source.length(); ) {
            int end;
            if (source.startsWith("%", at)) {
                int lineEnd = source.indexOf('\n', at);
                end = source.startsWith("%%", at) || lineEnd < 0 ? source.length() : lineEnd;
                pieces.add(new Piece.Magic(source.substring(at, end), at));
            } else if (imported.region(at, source.length()).lookingAt()) {
                end = imported.end();
                pieces.add(new Piece.Import(imported.group(), at, imported.group(1)));
            } else {
                NextSnippet next = NextSnippet.of(shell, source, at);
                end = next.end();
                pieces.add(new Piece.Malformed(next.code(), at));
            }
            at = skipBlank(source, end);
        }
        return pieces;
    }

    /** The last piece of a cell may lack its semicolon, and may end in a comment. */
    private static String closed(Piece piece) {
        return piece.source() + "\n;";
    }

    /** The piece's code up to the end of its last tree. */
    private static String codeOf(Piece piece, List<? extends Tree> trees, Syntax syntax, int prefix) {
        return closed(piece).substring(0, syntax.endOf(trees.get(trees.size() - 1)) - prefix);
    }

    private static Piece classify(Piece piece, Syntax asStatement, Syntax asMember) {
        if (asStatement.isClean()
                && asStatement.members().size() == 1
                && asStatement.members().get(0) instanceof MethodTree method) {
            List<? extends Tree> all = method.getBody().getStatements();
            List<? extends Tree> statements = all.size() > 1 && all.get(all.size() - 1) instanceof EmptyStatementTree
                    ? all.subList(0, all.size() - 1)
                    : all;
            if (statements.stream().noneMatch(tree -> tree instanceof VariableTree || tree instanceof ClassTree)) {
                boolean isExpression = statements.size() == 1 && statements.get(0) instanceof ExpressionStatementTree;
                return new Piece.Statement(
                        codeOf(piece, statements, asStatement, AS_STATEMENT.length()), piece.offset(), isExpression);
            }
            return declaration(piece, statements, asStatement, AS_STATEMENT.length());
        }
        return asMember.isClean() && !asMember.members().isEmpty()
                ? declaration(piece, asMember.members(), asMember, AS_MEMBER.length())
                : piece;
    }

    private static Piece declaration(Piece piece, List<? extends Tree> trees, Syntax syntax, int prefix) {
        String code = codeOf(piece, trees, syntax, prefix);
        if (trees.size() == 1 && trees.get(0) instanceof VariableTree variable && variable.getInitializer() != null) {
            String type =
                    variable.getType() == null ? "var" : variable.getType().toString();
            int value = syntax.startOf(variable.getInitializer()) - prefix;
            return new Piece.Variable(code, piece.offset(), variable.getName().toString(), type, value);
        }
        List<String> names = new ArrayList<>();
        boolean hasStaticState = false;
        for (Tree tree : trees) {
            if (tree instanceof VariableTree variable) {
                names.add(variable.getName().toString());
                hasStaticState = true;
            } else if (tree instanceof MethodTree method) {
                names.add(method.getName().toString());
            } else if (tree instanceof ClassTree type) {
                names.add(type.getSimpleName().toString());
                hasStaticState = hasStaticState(type);
            }
        }
        return new Piece.Declaration(code, piece.offset(), names, hasStaticState);
    }

    private static boolean hasStaticState(ClassTree type) {
        return type.getKind() != Tree.Kind.ENUM
                && type.getMembers().stream()
                        .anyMatch(member -> member instanceof ClassTree nested
                                ? hasStaticState(nested)
                                : member instanceof VariableTree field && isStaticState(field));
    }

    private static boolean isStaticState(VariableTree field) {
        Set<Modifier> modifiers = field.getModifiers().getFlags();
        boolean constant = modifiers.contains(Modifier.FINAL) && field.getInitializer() instanceof LiteralTree;
        return modifiers.contains(Modifier.STATIC) && !constant;
    }
}
