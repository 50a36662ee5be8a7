package dev.canonid.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import dev.canonid.LoadOptions;
import dev.canonid.LoadReport;
import dev.canonid.LoadRow;
import java.time.Clock;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

final class LoadBesideTrafficTest extends OnEachDatabase {
  private static final int ROWS = 300;

  private int plannedInAttempt;
  private int taken;

  /** Each attempt of a write asks the time once. */
  private final Clock attempts =
      ((InstantSource)
              () -> {
                plannedInAttempt = 0;
                return Instant.now();
              })
          .withZone(ZoneOffset.UTC);

  @Test
  void finishesThoughEveryLargeBatchLosesAKey() {
    LoadReport report =
        JdbcIdentities.builder(pool)
            .clock(attempts)
            .build()
            .steward()
            .load(
                IntStream.range(0, ROWS)
                    .mapToObj(
                        i -> LoadRow.of(i, "customer").with("crm", "" + i).with("web", "" + i)),
                LoadOptions.joining()
                    .withMultiValued(
                        system -> {
                          if (++plannedInAttempt == 60) {
                            registerTheNextNewKey();
                          }
                          return false;
                        }));

    assertThat(taken).isBetween(3, 50);
    assertThat(report.problems()).isEmpty();
    assertThat(List.of(report.rows(), report.entitiesCreated(), report.aliasesAdded()))
        .containsExactly((long) ROWS, (long) ROWS - taken, 2L * ROWS - taken);
    assertThat(steward.stats().entities()).isEqualTo(ROWS);
    assertSound();
  }

  private void registerTheNextNewKey() {
    map.register(a("crm:" + steward.stats().entities()));
    taken++;
  }
}
