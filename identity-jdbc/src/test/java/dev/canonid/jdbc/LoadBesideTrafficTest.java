package dev.canonid.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import dev.canonid.CanonicalId;
import dev.canonid.EntityType;
import dev.canonid.LoadOptions;
import dev.canonid.LoadReport;
import dev.canonid.LoadRow;
import dev.canonid.SyncOptions;
import dev.canonid.SystemName;
import java.sql.Connection;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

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

  /** Each row has two IDs in a system, so the predicate is asked while the row is planned. */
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
                        i ->
                            LoadRow.of(i, "customer")
                                .with("crm", "" + i)
                                .with("web", "" + i)
                                .with("web", "old" + i)),
                LoadOptions.joining()
                    .withMultiValued(
                        system -> {
                          if (++plannedInAttempt == 60) {
                            registerTheNextNewKey();
                          }
                          return true;
                        }));

    assertThat(taken).isBetween(3, 50);
    assertThat(report.problems()).isEmpty();
    assertThat(List.of(report.rows(), report.entitiesCreated(), report.aliasesAdded()))
        .containsExactly((long) ROWS, (long) ROWS - taken, 3L * ROWS - taken);
    assertThat(steward.stats().entities()).isEqualTo(ROWS);
    assertSound();
  }

  /** A batch that waited for the last row would hold the first, and deadlock with the writer. */
  @ParameterizedTest(name = "in a sync: {0}")
  @ValueSource(booleans = {false, true})
  void batchHoldsNoOtherRowWhileItWaitsForAWriter(boolean syncs) throws Exception {
    assumeFalse(database == TestDatabase.H2);
    List<CanonicalId> ids = Stream.of(1, 2).map(i -> new CanonicalId(new UUID(1, i))).toList();
    Stream<LoadRow> rows =
        Stream.of(0, 1)
            .map(
                i ->
                    LoadRow.of(i, "customer").withCanonicalId("" + ids.get(i)).with("crm", "" + i));
    LoadOptions plain = LoadOptions.keyedByCanonicalId();
    SyncOptions truth =
        SyncOptions.of(EntityType.of("customer"), Set.of(SystemName.of("crm")), Duration.ZERO);

    CompletableFuture<LoadReport> load;
    try (Connection writer = pool.getConnection()) {
      writer.setTransactionIsolation(Connection.TRANSACTION_READ_COMMITTED);
      writer.setAutoCommit(false);
      map.on(writer).alias(ids.get(1), a("web:1"));
      load =
          CompletableFuture.supplyAsync(
              () -> steward.load(rows, syncs ? plain.withSync(truth) : plain));
      Polling.eventually(() -> map.resolve(a("crm:0")).isPresent());
      map.on(writer).alias(ids.get(0), a("web:0"));
      writer.commit();
    }

    assertThat(load.get().aliasesAdded()).isEqualTo(2);
    assertSound();
  }

  private void registerTheNextNewKey() {
    map.register(a("crm:" + steward.stats().entities()));
    taken++;
  }
}
