package flinkbook.helper.model;

import java.util.List;

/** The job's first and last lines, exactly as Flink wrote them, and how many there were in all. */
public record Transcript(long count, List<String> first, List<String> last) {}
