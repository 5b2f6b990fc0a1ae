package flinkbook.api;

import java.util.Set;

/** One execution of a cell. */
public interface CellRun {

    /** The number that Jupyter shows beside the cell. */
    int count();

    String source();

    /** Whether both runs are certainly of one cell: they have the same cell id or, lacking ids, the same source. */
    boolean repeats(CellRun other);

    /** The latest run of this cell. Lacking ids, a cell that declares the same names counts as an edit of it. */
    CellRun latest();

    /** Whether the client sent a cell id, as JupyterLab does and nbconvert does not. */
    boolean identified();

    /** Whether the cell was deleted from the notebook. */
    boolean deleted();

    boolean failed();

    /** The runs that this one rests on, and this one, that used something which has changed since. */
    Set<CellRun> outdated();
}
