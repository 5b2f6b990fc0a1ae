package flinkbook.shell.eval;

import jdk.jshell.SourceCodeAnalysis.Completeness;
import jdk.jshell.SourceCodeAnalysis.CompletionInfo;

/**
 * The snippet that starts at a position of a source, by JShell's rules. One that is not complete takes all the rest.
 *
 * @param code with a semicolon added, if that was all that it lacked
 * @param end the position after it
 */
record NextSnippet(Completeness completeness, String code, int end) {
    private static final int FIRST_LOOK = 500;

    /**
     * JShell reads all that it is given, so in a long cell it gets only enough lines to see what follows the snippet.
     */
    static NextSnippet of(Shell shell, String source, int from) {
        for (int length = FIRST_LOOK; ; length *= 4) {
            int lineEnd = source.indexOf('\n', from + length);
            String lines = source.substring(from, lineEnd < 0 ? source.length() : lineEnd);
            CompletionInfo info = shell.analyze(analysis -> analysis.analyzeCompletion(lines));
            int taken = lines.length() - info.remaining().length();
            boolean complete = info.completeness().isComplete() && taken > 0;
            if (complete && (lineEnd < 0 || !info.remaining().isEmpty())) {
                return new NextSnippet(info.completeness(), info.source(), from + taken);
            }
            if (lineEnd < 0) {
                return new NextSnippet(info.completeness(), lines, source.length());
            }
        }
    }
}
