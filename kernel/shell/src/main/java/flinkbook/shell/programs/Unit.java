package flinkbook.shell.programs;

import flinkbook.shell.eval.Origin;
import flinkbook.shell.eval.SourceText;
import flinkbook.shell.eval.Syntax;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;

/** A Java source file, from a cell or from disk. */
final class Unit extends SourceText {
    private static final Pattern TOP_LEVEL = Pattern.compile(
            "(?m)^(?:(?:public|abstract|final|sealed|strictfp)\\s+)*(?:class|interface|enum|record|@interface)\\s+([\\p{L}\\p{N}_$]+)");

    private static final Pattern NOT_CODE = Pattern.compile("//.*|/\\*(?s:.*?)\\*/|\"\"\"(?s:.*?)\"\"\"|\"[^\"\\n]*\"");

    private final Origin origin;

    Unit(String text, Origin origin) {
        super("Program" + Integer.toHexString(text.hashCode()), text);
        this.origin = origin;
    }

    static Unit of(Path file) {
        String text = read(file);
        return new Unit(text, new Origin(String.valueOf(file.getFileName()), text, 0));
    }

    /** The classes that a file seems to declare, found without parsing it, as most files are never needed. */
    static List<String> likelyTypes(String text) {
        return TOP_LEVEL
                .matcher(NOT_CODE.matcher(text).replaceAll(" "))
                .results()
                .map(match -> match.group(1))
                .toList();
    }

    static String qualify(String packageName, String simpleName) {
        return packageName.isEmpty() ? simpleName : packageName + "." + simpleName;
    }

    Origin origin() {
        return origin;
    }

    String packageName() {
        return packageOf(text());
    }

    List<String> types() {
        return Syntax.of(List.of(text())).get(0).types().stream()
                .map(type -> type.getSimpleName().toString())
                .toList();
    }
}
