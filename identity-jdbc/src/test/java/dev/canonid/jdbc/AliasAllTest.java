package dev.canonid.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.canonid.Alias;
import dev.canonid.AliasConflictException;
import dev.canonid.CanonicalId;
import dev.canonid.StoreException.Retry;
import dev.canonid.UnknownEntityException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code aliasAll} in callers' transactions, where the map cannot hide a deadlock by retrying. */
final class AliasAllTest extends OnEachDatabase {
  private static final int SIZE = 30;
  private static final List<Alias> WEB = aliases("web");

  @Test
  void waitsForARivalThatHasYetToCommitOneOfItsAliases() throws Exception {
    Map<Alias, CanonicalId> holders = new LinkedHashMap<>();
    Stream.of("crm:1", "crm:2", "crm:3").forEach(id -> holders.put(a(id), CanonicalId.generate()));
    try (Connection rival = beginReadCommitted()) {
      map.on(rival).register(a("crm:2"));
      Future<?> adding = blocked(() -> map.aliasAll(holders));

      // A write that plans again and again gives up sooner than this.
      assertThatThrownBy(() -> adding.get(1, TimeUnit.SECONDS))
          .isInstanceOf(TimeoutException.class);
      rival.rollback();
      adding.get();
    }
    assertThat(map.resolveAll(holders.keySet())).isEqualTo(holders);
  }

  /** So many go in without a guard, and the database itself refuses the key that is taken. */
  @Test
  void largeSetThatLosesAKeyToARivalIsAConflictAndLeavesTheTransactionUsable() throws Exception {
    Map<Alias, CanonicalId> holders = largeSet();
    try (Connection rival = beginReadCommitted();
        Connection connection = beginReadCommitted()) {
      map.on(rival).register(a("crm:150"));
      map.on(connection).register(a("tax:1"));
      Future<?> adding = blocked(() -> map.on(connection).aliasAll(holders));
      rival.commit();

      assertThatThrownBy(adding::get).hasCauseInstanceOf(AliasConflictException.class);
      connection.commit();
    }
    assertThat(steward.stats().entities()).isEqualTo(2);
    assertSound();
  }

  @Test
  void largeSetWhoseKeyWasTakenAfterTheSnapshotAsksForANewTransaction() throws SQLException {
    try (Connection connection = begin()) {
      connection.setTransactionIsolation(Connection.TRANSACTION_REPEATABLE_READ);
      assertThat(map.on(connection).resolve(a("crm:150"))).isEmpty();
      map.register(a("crm:150"));

      failure(Retry.TRANSACTION, () -> map.on(connection).aliasAll(largeSet()));
      connection.rollback();
    }
    assertThat(steward.stats().entities()).isEqualTo(1);
  }

  private static Map<Alias, CanonicalId> largeSet() {
    Map<Alias, CanonicalId> holders = new LinkedHashMap<>();
    for (int n = 0; n < 200; n++) {
      holders.put(a("crm:" + n), CanonicalId.generate());
    }
    return holders;
  }

  @Test
  void refusalLeavesTheTransactionUsableAndARollbackUndoesAll() throws SQLException {
    List<CanonicalId> ids = known();
    map.register(WEB.get(SIZE - 1));
    try (Connection connection = begin()) {
      JdbcIdentities view = map.on(connection);
      view.aliasAll(pairs(ids, 0, 9));
      assertThatThrownBy(() -> view.aliasAll(pairs(ids, 10, SIZE - 1)))
          .isInstanceOf(AliasConflictException.class);
      assertThat(view.resolveAll(WEB)).hasSize(11).containsAllEntriesOf(pairs(ids, 0, 9));
      connection.rollback();
    }
    assertThat(map.resolveAll(WEB)).hasSize(1);
    assertSound();
  }

  @Test
  void callerThatCommitsAfterARefusalKeepsNothingOfIt() throws SQLException {
    map.register(WEB.get(SIZE - 1));
    try (Connection connection = begin()) {
      assertThatThrownBy(() -> map.on(connection).aliasAll(pairs(unknown(), 0, SIZE - 1)))
          .isInstanceOf(AliasConflictException.class);
      connection.commit();
    }
    assertThat(map.resolveAll(WEB)).hasSize(1);
    assertThat(steward.stats().entities()).isEqualTo(1);
    assertSound();
  }

  /** A rival that took the later entities first would deadlock with the second call. */
  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void rivalInTheOppositeOrderWaitsBeforeItHoldsALaterEntity(boolean adopting) throws Exception {
    List<CanonicalId> ids = adopting ? unknown() : known();
    try (Connection connection = beginReadCommitted()) {
      map.on(connection).aliasAll(pairs(ids, 0, 1));
      Callable<Object> opposite = () -> committed(pairs(ids, SIZE - 1, 0));
      Future<?> rival =
          adopting && database == TestDatabase.H2 ? insertingEntities(opposite) : blocked(opposite);
      map.on(connection).aliasAll(pairs(ids, 2, SIZE - 1));
      connection.commit();
      rival.get();
    }
    assertThat(map.resolveAll(WEB)).isEqualTo(pairs(ids, 0, SIZE - 1));
    assertSound();
  }

  @Test
  void rivalInTheOppositeOrderWaitsBeforeItHoldsALaterAlias() throws Exception {
    List<CanonicalId> ids = unknown();
    try (Connection connection = beginReadCommitted()) {
      map.on(connection).aliasAll(pairs(ids, 0, 1));
      Future<?> rival = blocked(() -> committed(pairs(unknown(), SIZE - 1, 0)));
      map.on(connection).aliasAll(pairs(ids, 2, SIZE - 1));
      connection.commit();
      assertThatThrownBy(rival::get).hasCauseInstanceOf(AliasConflictException.class);
    }
    assertThat(steward.stats().entities()).isEqualTo(SIZE);
    assertSound();
  }

  @Test
  void followsAMergeThatItHadToWaitFor() throws Exception {
    List<CanonicalId> ids = known();
    CanonicalId survivor = entity("tax:1");
    try (Connection connection = beginReadCommitted()) {
      map.on(connection).merge(survivor, ids.get(5));
      Future<?> waiting = blocked(() -> committed(pairs(ids, 0, SIZE - 1)));
      connection.commit();
      waiting.get();
    }
    assertThat(map.resolve(WEB.get(5))).contains(survivor);
    assertSound();
  }

  @Test
  void isRefusedAfterAnErasureThatItHadToWaitFor() throws Exception {
    List<CanonicalId> ids = known();
    try (Connection connection = beginReadCommitted()) {
      map.on(connection).steward().erase(ids.get(5));
      Future<?> waiting = blocked(() -> committed(pairs(ids, 0, SIZE - 1)));
      connection.commit();
      assertThatThrownBy(waiting::get).hasCauseInstanceOf(UnknownEntityException.class);
    }
    assertThat(map.resolveAll(WEB)).isEmpty();
    assertSound();
  }

  /** H2 names no blocker for an insert that waits for a key, so this waits for the statement. */
  private Future<?> insertingEntities(Callable<Object> call) throws InterruptedException {
    FutureTask<Object> task = new FutureTask<>(call);
    new Thread(task).start();
    String inserts =
        "select 1 from information_schema.sessions where executing_statement like 'insert into %.entity %'";
    while (MapTables.cells(pool, inserts).isEmpty()) {
      assertThat(task).isNotDone();
      Thread.sleep(5);
    }
    return task;
  }

  private Object committed(Map<Alias, CanonicalId> holders) throws SQLException {
    try (Connection connection = beginReadCommitted()) {
      Object mappings = map.on(connection).aliasAll(holders);
      connection.commit();
      return mappings;
    }
  }

  /** Pairs aliases and IDs from one index to another, upwards or downwards, with both ends. */
  private static Map<Alias, CanonicalId> pairs(List<CanonicalId> ids, int first, int last) {
    Map<Alias, CanonicalId> holders = new LinkedHashMap<>();
    int step = Integer.signum(last - first);
    for (int i = first; i != last + step; i += step) {
      holders.put(WEB.get(i), ids.get(i));
    }
    return holders;
  }

  private List<CanonicalId> known() {
    return sorted(map.registerAll(aliases("crm")).values().stream());
  }

  private static List<CanonicalId> unknown() {
    return sorted(Stream.generate(CanonicalId::generate).limit(SIZE));
  }

  private static List<CanonicalId> sorted(Stream<CanonicalId> ids) {
    return ids.sorted(Comparator.comparing(CanonicalId::toString)).toList();
  }

  private static List<Alias> aliases(String system) {
    return IntStream.range(100, 100 + SIZE).mapToObj(n -> a(system + ":" + n)).toList();
  }
}
