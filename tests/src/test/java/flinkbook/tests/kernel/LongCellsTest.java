package flinkbook.tests.kernel;

import static org.assertj.core.api.Assertions.assertThat;

import flinkbook.tests.kit.SharedKernel;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Cells that are read and compiled in several parts. */
class LongCellsTest extends SharedKernel {
    /** Each adds its number once, and goes on after a part that could stand alone. A tilde is a gap of any length. */
    private static final List<String> STATEMENTS = List.of(
            "if (seen.isEmpty() && !seen.isEmpty()) seen.clear();~else seen.add(%d);",
            "try { seen.size(); }~catch (Error e) { }~finally { seen.add(%d); }",
            "do { seen.add(%d); }~while (false);",
            "new Object() { void add() { seen.add(%d); } }~.add();",
            "seen.add(\"\"\"\n}; // ~ /* else\n\"\"\".isEmpty() ? -1 : %d);",
            "seen~.add(%d)~;");

    @Test
    void aLongCellRunsEachStatementOnceUpToItsFirstError() {
        kernel.ok("var steps = new ArrayList<Integer>(); var label = 0; var shout = \"\";");
        String adds = IntStream.range(0, 450)
                .mapToObj(step -> "steps.add(" + step + ");\n")
                .collect(Collectors.joining());
        String retyped = "var label = \"text\";\nvar shout = label.toUpperCase();\n";
        assertThat(kernel.error(retyped + adds + "steps.nope();\nsteps.clear();\nsteps.never();"))
                .contains("nope", "line 453")
                .doesNotContain("never");
        assertThat(kernel.value("shout + steps.equals(IntStream.range(0, 450).boxed().toList())"))
                .isEqualTo("TEXTtrue");
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3})
    void aStatementIsWholeHoweverFarApartItsPartsAre(long seed) {
        Random random = new Random(seed);
        StringBuilder cell = new StringBuilder("var seen = new ArrayList<Integer>();\n");
        for (int number = 0; number < 60; number++) {
            String statement = STATEMENTS.get(random.nextInt(STATEMENTS.size())).formatted(number);
            for (String part : statement.split("~", -1)) {
                cell.append(part).append(gap(random));
            }
        }
        assertThat(kernel.value(cell + "seen"))
                .isEqualTo(IntStream.range(0, 60).boxed().toList().toString());
    }

    private static String gap(Random random) {
        int lines = random.nextInt(1 << random.nextInt(10));
        return switch (random.nextInt(3)) {
            case 0 -> "\n".repeat(lines + 1);
            case 1 -> " // }; else\n".repeat(lines);
            default -> "/*" + " }; else\n".repeat(lines) + "*/";
        };
    }
}
