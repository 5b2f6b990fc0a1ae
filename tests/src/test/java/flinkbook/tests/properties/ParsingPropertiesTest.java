package flinkbook.tests.properties;

import static org.assertj.core.api.Assertions.assertThat;

import flinkbook.api.UserError;
import flinkbook.helper.errors.TypeSource;
import flinkbook.helper.jobs.RunOptions;
import flinkbook.helper.magics.RunArguments;
import flinkbook.shell.magics.MagicCalls;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.From;
import net.jqwik.api.Property;
import net.jqwik.api.PropertyDefaults;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;

@PropertyDefaults(tries = 300)
class ParsingPropertiesTest {

    @Property(seed = "1")
    void quotedWordsComeBackAsTheyWere(@ForAll List<@From("words") String> words) {
        String line = words.stream()
                .map(word -> '"' + word.replace("\"", "\\\"") + '"')
                .collect(Collectors.joining(" \t"));
        assertThat(MagicCalls.words(line)).isEqualTo(words);
    }

    @Provide
    Arbitrary<String> words() {
        return Arbitraries.strings().withChars("ab -='\"/:中").ofMaxLength(8);
    }

    @Property(seed = "2")
    void runOptionsParseOrAreRefusedInWords(@ForAll List<@From("options") String> words) {
        try {
            RunOptions options = RunArguments.parse(words, Optional.empty()).options();
            assertThat(options.lines()).isPositive();
            assertThat(options.time().orElse(Duration.ofMillis(1))).isPositive();
        } catch (UserError refusal) {
            assertThat(refusal.getMessage()).containsAnyOf("--", "savepoint");
        }
    }

    @Provide
    Arbitrary<String> options() {
        return Arbitraries.of(
                "--for",
                "--lines",
                "--args",
                "--background",
                "--resume",
                "--for=2s",
                "--lines=",
                "-x",
                "0",
                "-1",
                "1.5m",
                "7",
                "99999999999999999999",
                "",
                "五");
    }

    @Property(seed = "3")
    void aTimeMeansWhatItSays(@ForAll @IntRange(min = 1, max = 100_000) int number) {
        assertThat(RunArguments.parse(List.of("--for", number + "ms"), Optional.empty())
                        .options()
                        .time())
                .contains(Duration.ofMillis(number));
        assertThat(RunArguments.parse(List.of("--for=" + number + "m"), Optional.empty())
                        .options()
                        .time())
                .contains(Duration.ofMinutes(number));
    }

    @Property(seed = "4")
    void aTypeBecomesTheMatchingTypesCall(@ForAll long seed) {
        String[] type = type(new Random(seed), 3);
        assertThat(TypeSource.of(type[0])).isEqualTo(type[1]);
    }

    /** A type as javac writes it, and the expression for it. */
    private static String[] type(Random random, int depth) {
        if (depth == 0 || random.nextInt(3) == 0) {
            return random.nextBoolean()
                    ? new String[] {"java.lang.Long", "Types.LONG"}
                    : new String[] {"shop.Order", "TypeInformation.of(Order.class)"};
        }
        List<String[]> parts = IntStream.rangeClosed(0, random.nextInt(3))
                .mapToObj(i -> type(random, depth - 1))
                .toList();
        return new String[] {
            parts.stream()
                    .map(part -> part[0])
                    .collect(
                            Collectors.joining(",", "org.apache.flink.api.java.tuple.Tuple" + parts.size() + "<", ">")),
            parts.stream().map(part -> part[1]).collect(Collectors.joining(", ", "Types.TUPLE(", ")"))
        };
    }
}
