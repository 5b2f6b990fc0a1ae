package flinkbook.tools.course;

import java.net.URLDecoder;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** The chapters, in the order in which contents.ipynb first links to them. That order is kept nowhere else. */
public record Course(Path contents, List<Path> chapters) {
    /** A Markdown link or image: the mark of an image, the text, the target and its fragment. */
    static final Pattern LINK = Pattern.compile("(!?)\\[([^\\]\\n]*)]\\(<?([^)#>\\n]+)(#[^)>\\n]*)?>?\\)");

    static final String NAVIGATION = "navigation";

    public static Course in(Path folder) {
        Notebook contents = Notebook.read(folder.resolve("contents.ipynb"));
        List<Path> chapters = contents.cells().stream()
                .flatMap(cell -> LINK.matcher(cell.source()).results())
                .filter(link -> link.group(3).endsWith(".ipynb"))
                .flatMap(link -> target(contents.file(), link).stream())
                .distinct()
                .toList();
        return new Course(contents.file(), chapters);
    }

    /** The local file that a link leads to. */
    static Optional<Path> target(Path from, MatchResult link) {
        String target = link.group(3).strip();
        try {
            return target.matches("[a-zA-Z][\\w+.-]*:.*|//.*")
                    ? Optional.empty()
                    : Optional.of(
                            from.resolveSibling(URLDecoder.decode(target.replace("+", "%2B"), StandardCharsets.UTF_8))
                                    .normalize());
        } catch (IllegalArgumentException notAPath) {
            return Optional.empty();
        }
    }

    /** A Markdown link from one file to another. */
    static String link(String text, Path from, Path to) {
        String target = from.resolveSibling("").relativize(to).toString().replace('\\', '/');
        return "[" + text.replaceAll("[\\[\\]]", "").replace("&", "&amp;").replace("<", "&lt;") + "](" + encode(target)
                + ")";
    }

    static String encode(String path) {
        return URLEncoder.encode(path, StandardCharsets.UTF_8)
                .replace("+", "%20")
                .replace("%2F", "/");
    }

    /** Gives a chapter its last cell: links to the chapters before and after it, and to the contents. */
    public Notebook withNavigation(Notebook chapter) {
        int index = chapters.indexOf(chapter.file());
        List<String> links = new ArrayList<>();
        if (index > 0) {
            links.add("Previous: " + link(titleOf(chapters.get(index - 1)), chapter.file(), chapters.get(index - 1)));
        }
        links.add(link("Contents", chapter.file(), contents));
        if (index >= 0 && index + 1 < chapters.size()) {
            links.add("Next: " + link(titleOf(chapters.get(index + 1)), chapter.file(), chapters.get(index + 1)));
        }
        chapter.removeCells(cell -> cell.id().equals(NAVIGATION));
        chapter.add(Notebook.Cell.markdown(NAVIGATION, String.join(" · ", links)));
        return chapter;
    }

    /** A neighbour that cannot be read is reported when its own turn comes. */
    static String titleOf(Path chapter) {
        try {
            return Notebook.read(chapter).title();
        } catch (IllegalStateException unreadable) {
            return String.valueOf(chapter.getFileName());
        }
    }
}
