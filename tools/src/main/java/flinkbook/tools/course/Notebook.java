package flinkbook.tools.course;

import com.google.gson.FormattingStyle;
import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonNull;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import com.google.gson.JsonPrimitive;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** An .ipynb file in memory. What it does not know about a notebook, it keeps as it is. */
public record Notebook(Path file, JsonObject json) {
    private static final Gson GSON = new GsonBuilder()
            .setFormattingStyle(FormattingStyle.PRETTY.withIndent(" "))
            .disableHtmlEscaping()
            .serializeNulls()
            .create();

    /** One cell. */
    public record Cell(JsonObject json) {

        static Cell markdown(String id, String text) {
            JsonObject json = new JsonObject();
            json.addProperty("cell_type", "markdown");
            json.addProperty("id", id);
            json.add("metadata", new JsonObject());
            Cell cell = new Cell(json);
            cell.setSource(text);
            return cell;
        }

        public String id() {
            return json.has("id") ? json.get("id").getAsString() : "";
        }

        public boolean isCode() {
            return json.get("cell_type").getAsString().equals("code");
        }

        public boolean hasTag(String tag) {
            return json.get("metadata") instanceof JsonObject metadata
                    && metadata.get("tags") instanceof JsonArray tags
                    && tags.contains(new JsonPrimitive(tag));
        }

        public String source() {
            JsonElement source = json.get("source");
            return source instanceof JsonArray lines
                    ? lines.asList().stream().map(JsonElement::getAsString).collect(Collectors.joining())
                    : source.getAsString();
        }

        void setSource(String text) {
            json.add("source", GSON.toJsonTree(text.split("(?<=\n)", 0)));
        }

        void setOutputs(List<JsonObject> outputs, JsonElement count) {
            json.add("outputs", GSON.toJsonTree(outputs));
            json.add("execution_count", count);
        }
    }

    public static Notebook read(Path file) {
        try {
            Notebook notebook = new Notebook(
                    file.toAbsolutePath().normalize(),
                    JsonParser.parseString(Files.readString(file)).getAsJsonObject());
            notebook.cells().forEach(cell -> cell.source());
            return notebook;
        } catch (NoSuchFileException e) {
            throw new IllegalStateException(
                    "There is no notebook " + file.toAbsolutePath().normalize() + ".", e);
        } catch (IOException | RuntimeException e) {
            throw new IllegalStateException(file + " is not a Jupyter notebook in UTF-8.", e);
        }
    }

    public List<Cell> cells() {
        return json.getAsJsonArray("cells").asList().stream()
                .map(cell -> new Cell(cell.getAsJsonObject()))
                .toList();
    }

    /** The first heading, or else the file's name. */
    public String title() {
        return cells().stream()
                .filter(cell -> !cell.isCode())
                .flatMap(cell -> cell.source().lines())
                .filter(line -> line.startsWith("# "))
                .findFirst()
                .map(line -> line.substring(2).replace("`", "").strip())
                .orElse(name());
    }

    /** The file's name without its extension. */
    public String name() {
        return String.valueOf(file.getFileName()).replaceFirst("\\.ipynb$", "");
    }

    void removeCells(Predicate<Cell> which) {
        json.getAsJsonArray("cells").asList().removeIf(cell -> which.test(new Cell(cell.getAsJsonObject())));
    }

    void add(Cell cell) {
        json.getAsJsonArray("cells").add(cell.json());
    }

    void clearOutputs() {
        cells().stream().filter(Cell::isCode).forEach(cell -> cell.setOutputs(List.of(), JsonNull.INSTANCE));
    }

    /** The file's text, laid out as Jupyter saves it. */
    public String text() {
        return GSON.toJson(json) + "\n";
    }
}
