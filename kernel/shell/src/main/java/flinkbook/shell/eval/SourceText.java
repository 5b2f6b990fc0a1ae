package flinkbook.shell.eval;

import flinkbook.api.UserError;
import java.io.IOException;
import java.net.URI;
import java.net.URLEncoder;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.tools.SimpleJavaFileObject;

/** Java source in memory, as the compiler takes it. */
public class SourceText extends SimpleJavaFileObject {
    private static final Pattern PACKAGE = Pattern.compile("package\\s+([\\p{L}\\p{N}_$.\\s]+);");
    private static final Pattern MAIN = Pattern.compile("\\bvoid\\s+main\\s*\\(|\\blombok\\.");

    private final String text;

    public SourceText(String name, String text) {
        super(URI.create("string:///" + URLEncoder.encode(name, StandardCharsets.UTF_8) + ".java"), Kind.SOURCE);
        this.text = text;
    }

    /** The text without a byte-order mark, and with Unix line ends. */
    public static String normalize(String text) {
        return (text.startsWith("\uFEFF") ? text.substring(1) : text).replace("\r\n", "\n");
    }

    public static String read(Path file) {
        try {
            return normalize(Files.readString(file));
        } catch (CharacterCodingException e) {
            throw new UserError(file + " is not UTF-8. Save it as UTF-8 and try again.", e);
        } catch (NoSuchFileException e) {
            throw new UserError("There is no file " + file.toAbsolutePath().normalize() + ".", e);
        } catch (IOException e) {
            throw new UserError("Cannot read " + file.toAbsolutePath().normalize() + ": " + e.getMessage(), e);
        }
    }

    /** The package that a source declares, or the empty string. */
    public static String packageOf(String source) {
        Matcher line = PACKAGE.matcher(source).region(CellParser.skipBlank(source, 0), source.length());
        return line.lookingAt() ? line.group(1).replaceAll("\\s", "") : "";
    }

    /**
     * Whether a cell is a Java file: it has a package line, or is nothing but imports and classes, with a main or with
     * Lombok.
     */
    static boolean isWholeFile(String source) {
        if (!packageOf(source).isEmpty()) {
            return true;
        }
        if (!MAIN.matcher(source).find()) {
            return false;
        }
        Syntax syntax = Syntax.of(List.of(source)).get(0);
        return syntax.isClean() && !syntax.types().isEmpty();
    }

    public String text() {
        return text;
    }

    @Override
    public CharSequence getCharContent(boolean ignoreEncodingErrors) {
        return text;
    }

    /** A cell has no file name for a public class to disagree with. */
    @Override
    public boolean isNameCompatible(String simpleName, Kind kind) {
        return kind == Kind.SOURCE && !simpleName.equals("module-info") && !simpleName.equals("package-info");
    }
}
