package flinkbook.api;

/** Told when a cell starts and ends, and when the user presses stop. */
public interface CellListener {

    void started(CellRun cell);

    /** Called on the control thread, while the cell still runs. */
    void interrupted(CellRun cell);

    /** Called before the kernel goes idle, so output still reaches the cell. */
    void ended(CellRun cell);
}
