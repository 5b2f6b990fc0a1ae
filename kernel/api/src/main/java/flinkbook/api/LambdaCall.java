package flinkbook.api;

/**
 * A call such as {@code stream.map(x -> ...)} that no {@code returns} follows.
 *
 * @param compiledLine its line as stack frames give it
 * @param resultType what the lambda produces, as Java source with full class names
 */
public record LambdaCall(SourceLine line, int compiledLine, String method, String resultType) {}
