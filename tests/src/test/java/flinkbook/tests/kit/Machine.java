package flinkbook.tests.kit;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import flinkbook.tools.Places;
import java.nio.file.Files;
import java.nio.file.Path;

/** What the tests need to know of the checkout and the machine. */
public final class Machine {

    private Machine() {}

    public static Path checkout() {
        return Places.content().toAbsolutePath().normalize();
    }

    public static Path notebooks() {
        return checkout().resolve("notebooks");
    }

    /** What the launcher has set up. */
    public static Path state() {
        return checkout().resolve(".flinkbook");
    }

    /** Skips a test where the launcher could not get a database server, but never in CI. */
    public static void assumeDatabase() {
        assumeTrue(
                System.getenv("CI") != null || !Files.exists(state().resolve("no-database")),
                "There is no MySQL or MariaDB server here");
    }
}
