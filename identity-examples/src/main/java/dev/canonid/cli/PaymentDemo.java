package dev.canonid.cli;

import dev.canonid.examples.payment.Payments;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "payment",
    description = {
      "Take payments on Axon, through a partner that answers now, later or never.",
      "Kill it at any moment and run it again on the same folder: it goes on where it stopped."
    })
final class PaymentDemo extends BaseCommand {
  private static final int MAX_PAYMENTS = 10_000;

  @Option(
      names = "--dir",
      paramLabel = "DIR",
      description = "The folder for its databases. Default: canonid-payment.")
  Path dir = Path.of("canonid-payment");

  @Option(
      names = "--payments",
      paramLabel = "N",
      description = "How many payments there are to be in all, up to 10,000. Default: 20.")
  int payments = 20;

  @Override
  public Integer call() throws IOException, SQLException, InterruptedException {
    if (payments < 0 || payments > MAX_PAYMENTS) {
      throw Failure.badInput(
          "--payments must be from 0 to %s, was %s."
              .formatted(Words.number(MAX_PAYMENTS), payments));
    }
    Payments.Report report = Payments.run(dir, payments, output()::say);
    output()
        .result(
            report,
            """
            The shop has %s: %s accepted, %s refused, %s timed out, %s pending.
            Flagged for reconciliation, since the charge came too late: %s.
            The partner's own records show %s charged, %s of them twice."""
                .formatted(
                    Words.count(report.payments(), "payment"),
                    report.accepted(),
                    report.refused(),
                    report.timedOut(),
                    report.pending(),
                    report.flagged(),
                    Words.count(report.charged(), "invoice"),
                    report.chargedTwice()));
    return Exit.doneIf(
        report.isSettled() && report.chargedTwice() == 0 && report.payments() >= payments);
  }
}
