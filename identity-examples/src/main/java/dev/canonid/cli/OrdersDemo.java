package dev.canonid.cli;

import dev.canonid.examples.orders.Orders;
import java.nio.file.Files;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "orders",
    description = {
      "Take orders through a portal, legacy billing and inventory, over a broker that repeats and reorders.",
      "Kill it at any moment and run it again on the same folder: it goes on where it stopped."
    })
final class OrdersDemo extends BaseCommand {
  private static final int MAX_ORDERS = 10_000;

  @Option(
      names = "--dir",
      paramLabel = "DIR",
      description = "The folder for the databases and the broker. Default: canonid-orders.")
  Path dir = Path.of("canonid-orders");

  @Option(
      names = "--orders",
      paramLabel = "N",
      description = "How many orders there are to be in all, up to 10,000. Default: 20.")
  int orders = 20;

  @Override
  public Integer call() throws Exception {
    if (orders < 0 || orders > MAX_ORDERS) {
      throw Failure.badInput(
          "--orders must be from 0 to " + Words.number(MAX_ORDERS) + ", was " + orders + ".");
    }
    if (Files.exists(dir) && !Files.isDirectory(dir)) {
      throw Failure.badInput(dir + " is not a folder.");
    }
    Orders.Tally tally = Orders.run(dir, orders, output()::say);
    output().result(tally, "In each system's own database: " + tally);
    if (!tally.isComplete()) {
      output()
          .note(
              "Some orders are not through. `work list --db jdbc:h2:"
                  + dir.toAbsolutePath().resolve("billing-adapter")
                  + "` shows the adapter's work.");
    }
    return Exit.doneIf(tally.isComplete());
  }
}
