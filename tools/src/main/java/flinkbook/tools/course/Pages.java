package flinkbook.tools.course;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import flinkbook.tools.Places;
import java.io.IOException;
import java.net.URLConnection;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.commons.io.FileUtils;

/** Turns notebooks that have run into pages that link to each other, with nbconvert and the handout template. */
final class Pages {
    /** Code in Markdown, in which brackets are not links. */
    private static final Pattern LINK_OUTSIDE_CODE =
            Pattern.compile(Course.LINK.pattern() + "|(?s:```.*?```)|`[^`\\n]*`");

    private final Course course;
    private final Map<Path, String> names = new HashMap<>();

    Pages(Course course) {
        this.course = course;
        names.put(course.contents(), "index");
        for (Path chapter : course.chapters()) {
            String base = String.valueOf(chapter.getFileName()).replaceFirst("\\.ipynb$", "");
            String name = base;
            for (int copy = 2; names.containsValue(name); copy++) {
                name = base + "-" + copy;
            }
            names.put(chapter, name);
        }
    }

    String nameOf(Path notebook) {
        return Objects.requireNonNull(names.get(notebook));
    }

    void write(List<Notebook> chapters, boolean hasContents, Path out) throws IOException, InterruptedException {
        Course written = new Course(
                course.contents(), chapters.stream().map(Notebook::file).toList());
        names.keySet()
                .removeIf(file ->
                        !file.equals(course.contents()) && !written.chapters().contains(file));
        List<Notebook> pages =
                new ArrayList<>(chapters.stream().map(written::withNavigation).toList());
        pages.add(hasContents ? Notebook.read(course.contents()) : index(written));
        Path scratch = Files.createTempDirectory("flinkbook-handouts-");
        try {
            Path templates = Places.content().toAbsolutePath();
            List<String> command = new ArrayList<>(Places.jupyter(
                    "nbconvert",
                    "--to=html",
                    "--log-level=ERROR",
                    "--template=handout",
                    "--TemplateExporter.extra_template_basedirs=" + templates));
            for (int i = 0; i < pages.size(); i++) {
                // Numbered, as nbconvert reads a file's name as a pattern.
                Files.writeString(
                        scratch.resolve(i + ".ipynb"), prepared(pages.get(i)).text());
                command.add(i + ".ipynb");
            }
            convert(command, scratch);
            for (int i = 0; i < pages.size(); i++) {
                Files.copy(
                        scratch.resolve(i + ".html"),
                        out.resolve(nameOf(pages.get(i).file()) + ".html"),
                        StandardCopyOption.REPLACE_EXISTING);
            }
        } finally {
            FileUtils.deleteDirectory(scratch.toFile());
        }
    }

    private static void convert(List<String> command, Path folder) throws InterruptedException {
        try {
            if (new ProcessBuilder(command)
                            .directory(folder.toFile())
                            .inheritIO()
                            .start()
                            .waitFor()
                    != 0) {
                throw new IllegalStateException("nbconvert could not write the pages.");
            }
        } catch (IOException e) {
            throw new IllegalStateException(
                    "Handouts need jupyter on the PATH, with nbconvert: pip install jupyterlab", e);
        }
    }

    private static Notebook index(Course course) {
        Notebook index = new Notebook(
                course.contents(),
                JsonParser.parseString("{\"cells\":[],\"metadata\":{},\"nbformat\":4,\"nbformat_minor\":5}")
                        .getAsJsonObject());
        String list = course.chapters().stream()
                .map(chapter -> "1. " + Course.link(Course.titleOf(chapter), course.contents(), chapter))
                .collect(Collectors.joining("\n"));
        index.add(Notebook.Cell.markdown("index", "# Handouts\n\n" + list));
        return index;
    }

    private Notebook prepared(Notebook page) {
        List<Notebook.Cell> cells = page.cells();
        for (int i = 0; i < cells.size(); i++) {
            Notebook.Cell cell = cells.get(i);
            if (!cell.id().equals(Course.NAVIGATION)) {
                cell.json().addProperty("id", "cell-" + i);
            }
            if (!cell.isCode()) {
                cell.setSource(LINK_OUTSIDE_CODE
                        .matcher(cell.source())
                        .replaceAll(link -> Matcher.quoteReplacement(relinked(page.file(), link))));
            }
        }
        page.json().addProperty("nbformat_minor", 5);
        page.json()
                .asMap()
                .computeIfAbsent("metadata", missing -> new JsonObject())
                .getAsJsonObject()
                .addProperty("title", page.title());
        return page;
    }

    /** A link to another page follows it, a local image moves in, and any other local link becomes its text. */
    private String relinked(Path from, MatchResult link) {
        Optional<Path> target = link.group(3) == null ? Optional.empty() : Course.target(from, link);
        if (target.isEmpty()) {
            return link.group();
        }
        String page = names.get(target.get());
        if (page != null) {
            return "[" + link.group(2) + "](" + Course.encode(page) + ".html" + Objects.toString(link.group(4), "")
                    + ")";
        }
        try {
            return link.group(1).isEmpty()
                    ? link.group(2)
                    : "![" + link.group(2) + "](data:"
                            + URLConnection.guessContentTypeFromName(
                                    target.get().toString()) + ";base64,"
                            + Base64.getEncoder().encodeToString(Files.readAllBytes(target.get())) + ")";
        } catch (IOException missingImage) {
            return link.group(2);
        }
    }
}
