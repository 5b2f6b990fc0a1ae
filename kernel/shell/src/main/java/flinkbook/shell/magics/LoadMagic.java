package flinkbook.shell.magics;

import com.google.gson.JsonElement;
import com.google.gson.JsonParser;
import flinkbook.api.UserError;
import flinkbook.shell.eval.Cell;
import flinkbook.shell.eval.Evaluator;
import flinkbook.shell.eval.Origin;
import flinkbook.shell.eval.SourceText;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import org.dflib.jjava.jupyter.kernel.BaseKernel;
import org.dflib.jjava.jupyter.kernel.magic.LineMagic;
import org.jspecify.annotations.Nullable;

/** {@code %load FILE} evaluates a script, or the code cells of a notebook. */
public record LoadMagic(Evaluator evaluator) implements LineMagic<@Nullable Void, BaseKernel> {

    @Override
    public @Nullable Void eval(BaseKernel kernel, List<String> args) {
        if (args.isEmpty()) {
            throw new UserError("Name a file, as in: %load setup.jsh");
        }
        Path file = Path.of(String.join(" ", args));
        String text = SourceText.read(file);
        for (String code : file.toString().endsWith(".ipynb") ? codeCells(file, text) : List.of(text)) {
            Cell cell = evaluator.parse(code);
            evaluator.evaluate(cell, new Origin(file.toString(), cell.source(), 0));
        }
        return null;
    }

    private static List<String> codeCells(Path file, String notebook) {
        try {
            return JsonParser.parseString(notebook).getAsJsonObject().get("cells").getAsJsonArray().asList().stream()
                    .map(JsonElement::getAsJsonObject)
                    .filter(cell -> cell.get("cell_type").getAsString().equals("code"))
                    .map(cell -> cell.get("source"))
                    .map(source -> source.isJsonArray()
                            ? source.getAsJsonArray().asList().stream()
                                    .map(JsonElement::getAsString)
                                    .collect(Collectors.joining())
                            : source.getAsString())
                    .toList();
        } catch (RuntimeException e) {
            throw new UserError(file + " is not a Jupyter notebook.", e);
        }
    }
}
