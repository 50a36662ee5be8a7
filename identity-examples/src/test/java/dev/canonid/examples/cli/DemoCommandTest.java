package dev.canonid.examples.cli;

import static dev.canonid.cli.CommandFixture.items;
import static dev.canonid.cli.CommandFixture.text;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import dev.canonid.cli.Cli;
import dev.canonid.jdbc.LongRunning;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Timeout(600)
final class DemoCommandTest {
  private final Cli cli = Cli.withoutDatabase();

  @TempDir Path dir;

  @Test
  void theQuickstartEndsWithOneOrder() {
    JsonObject outcome = cli.json("demo", "quickstart");
    String order = text(outcome, "order");

    assertThat(text(outcome, "billing_id")).isEqualTo("B-7791");
    assertThat(text(outcome, "conflict"))
        .contains("500031 belongs to " + text(outcome, "duplicate"));
    assertThat(items(outcome, "aliases", "external_id", "canonical_id"))
        .containsExactly("B-7791 " + order, "500031 " + order, "10482 " + order);
    assertThat(cli.ok("demo", "quickstart"))
        .contains("portal:10482 is B-7791 in billing", "Refused: ");
  }

  @Test
  void theDemosHaveHelpAndAreInTheManual() throws IOException {
    assertThat(cli.ok("demo", "--help")).startsWith("Usage: canonid demo");
    assertThat(Files.readString(Path.of("../docs/data/command-line.md"))).contains("| `demo");
  }

  @Test
  @LongRunning
  void aKilledSagaDemoEndsEveryOrderAndLeaksNothing() throws Exception {
    KilledDemo.killAt("  \\d+ placed.*", "saga", "--dir", dir, "--orders", 20);

    assertThat(cli.json("demo", "saga", "--dir", dir, "--orders", 24))
        .hasToString(
            """
            {"orders":24,"completed":17,"compensated":7,"unfinished":0,\
            "stock_leaked":0,"coupons_leaked":0,"payments_leaked":0}""");
    Cli shop = Cli.on("jdbc:h2:" + dir.resolve("shop"));
    assertThat(shop.ok("saga", "list")).isEqualTo("0 sagas.");
    // A number and four services' IDs for each order, less the six payments that were declined.
    assertThat(shop.json("stats").get("aliases").getAsInt()).isEqualTo(24 * 5 - 6);
  }

  /**
   * Which payments time out depends on how long the restart takes; PaymentApplicationTest pins each
   * outcome.
   */
  @Test
  @LongRunning
  void aKilledPaymentDemoSettlesEveryPaymentAndChargesNoneTwice() throws Exception {
    KilledDemo.killAt("  \\d+ requested.*", "payment", "--dir", dir, "--payments", 16);

    Map<String, Integer> report = new HashMap<>();
    cli.json("demo", "payment", "--dir", dir, "--payments", 16)
        .asMap()
        .forEach((key, value) -> report.put(key, value.getAsInt()));

    assertThat(report)
        .containsAllEntriesOf(Map.of("payments", 16, "pending", 0, "charged_twice", 0));
    assertThat(report.get("accepted") + report.get("refused") + report.get("timed_out"))
        .isEqualTo(16);
    assertThat(report.get("accepted") + report.get("flagged")).isEqualTo(report.get("charged"));
  }

  @ParameterizedTest
  @CsvSource({"orders, --orders", "saga, --orders", "payment, --payments", "sync, --customers"})
  void badInputIsRefusedWithItsCause(String demo, String count) throws IOException {
    Path file = Files.createFile(dir.resolve("file"));

    assertThat(cli.run("demo", demo, "--dir", dir, count, -1).exits(2).err()).contains(count);
    assertThat(cli.run("demo", demo, "--dir", dir, count, 10_001).exits(2).err())
        .contains("10,000");
    assertThat(cli.run("demo", demo, "--dir", file).exits(2).err()).contains("not a folder");
    assertThat(cli.run("demo", demo, "--dir", dir.resolve("a;b")).exits(2).err())
        .contains("semicolon");
  }
}
