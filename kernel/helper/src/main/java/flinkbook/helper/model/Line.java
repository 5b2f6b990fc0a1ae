package flinkbook.helper.model;

/**
 * A printed line as the cell shows it: without its prefix, and shortened if it is huge.
 *
 * @param arrival its place among all lines of the job, from one
 */
public record Line(long arrival, String text) {}
