package flinkbook.helper.services;

import flinkbook.api.UserError;
import flinkbook.helper.view.TableView;
import flinkbook.helper.view.Texts;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.List;
import org.dflib.jjava.jupyter.kernel.display.DisplayDataRenderable;
import org.dflib.jjava.jupyter.kernel.display.RenderContext;
import org.jspecify.annotations.Nullable;

/** The result of a query, as a list of rows. A cell shows it as a table. */
public final class Rows extends AbstractList<List<@Nullable Object>> implements DisplayDataRenderable {
    static final int MAX_ROWS = 1_000_000;

    private final List<String> columns = new ArrayList<>();
    private final List<List<@Nullable Object>> rows = new ArrayList<>();

    Rows(ResultSet result) throws SQLException {
        for (int i = 1; i <= result.getMetaData().getColumnCount(); i++) {
            columns.add(result.getMetaData().getColumnLabel(i));
        }
        while (result.next()) {
            if (rows.size() == MAX_ROWS) {
                throw new UserError("The query gives more than " + Texts.count(MAX_ROWS, "row") + ". Add a LIMIT.");
            }
            List<@Nullable Object> row = new ArrayList<>(columns.size());
            for (int i = 1; i <= columns.size(); i++) {
                row.add(result.getObject(i));
            }
            rows.add(row);
        }
    }

    public List<String> columns() {
        return List.copyOf(columns);
    }

    @Override
    public List<@Nullable Object> get(int index) {
        return rows.get(index);
    }

    @Override
    public int size() {
        return rows.size();
    }

    @Override
    public void render(RenderContext context) {
        TableView.of(Texts.count(size(), "row") + ".", columns, rows).render(context);
    }
}
