package dev.canonid.jdbc;

import static dev.canonid.jdbc.MapTables.cells;
import static dev.canonid.jdbc.MapTables.execute;
import static dev.canonid.jdbc.Polling.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.canonid.Alias;
import dev.canonid.CanonicalId;
import dev.canonid.EntityIdentity;
import dev.canonid.Rules;
import dev.canonid.StoreException;
import dev.canonid.jdbc.internal.OpenMap;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLTransientConnectionException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import javax.sql.DataSource;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

@ParameterizedClass
@EnumSource(TestDatabase.class)
final class WholeMapTest extends CacheContract {
  private static final String UNSTAMPED =
      "select count(*) from canonid.journal where feed_position is null";

  private final AtomicInteger refusedWrites = new AtomicInteger();

  WholeMapTest(TestDatabase database) {
    super(database, CacheOptions.wholeMap(STALENESS));
  }

  @Override
  void fill(JdbcIdentities map) {
    map.syncCache();
  }

  @Test
  void answersWhatNobodyHasAskedBefore() {
    otherNode.merge(one, two);
    JdbcIdentities fresh = open(node(options));
    assertThat(fresh.resolve(TWO)).as("before it is filled").contains(one);
    fresh.syncCache();

    assertThat(fromMemory(() -> everyLookUp(fresh))).isEqualTo(everyLookUp(otherNode));
    assertThat(fromMemory(() -> fresh.identitiesOf(two)))
        .hasSize(3)
        .isEqualTo(otherNode.identitiesOf(two));
  }

  @Test
  void fillsAndFollowsPastAPageAndStampsWhatItHasRead() {
    List<Alias> before = register("a", 5_100);
    JdbcIdentities fresh = open(node(options));
    fresh.syncCache();
    assertThat(cells(pool, "select count(feed_position) from canonid.journal"))
        .as("stamped before its first answer")
        .containsExactly("0");
    assertThat(fromMemory(() -> fresh.resolveAll(before))).isEqualTo(otherNode.resolveAll(before));

    List<Alias> after = register("b", 1_100);
    fresh.syncCache();

    assertThat(fromMemory(() -> fresh.resolveAll(after))).isEqualTo(otherNode.resolveAll(after));
    fresh.syncCache();
    assertThat(cells(pool, UNSTAMPED)).containsExactly("0");
  }

  /** A sync that timed out on the lock would leave the stamping alone for a minute. */
  @Test
  void aReaderThatHoldsTheFeedKeepsNoWriterAndNoSyncWaiting() throws SQLException {
    try (Connection connection = pool.getConnection()) {
      connection.setAutoCommit(false);
      otherNode.on(connection).steward().changes(0, 10);
      register("a", 150);
      cached.syncCache();
      otherNode.merge(one, two);
      cached.syncCache();
      assertThat(fromMemory(() -> cached.resolve(TWO))).contains(one);
      connection.commit();
    }
    cached.syncCache();

    assertThat(cells(pool, UNSTAMPED)).containsExactly("0");
  }

  /** A fill reads the journal last, and must not count a write that its entities do not show. */
  @Test
  void aWriteBetweenAnyTwoStatementsOfAFillIsSeen() {
    for (int statements = 1; statements <= 6; statements++) {
      Alias alias = Alias.of("customer", "sap", "merged" + statements);
      CanonicalId duplicate = otherNode.register(alias);
      JdbcIdentities fresh = open(node(options));
      afterStatements(statements, () -> otherNode.merge(one, duplicate));
      fresh.syncCache();
      fresh.syncCache();

      assertThat(fromMemory(() -> fresh.resolve(alias))).contains(one);
    }
  }

  private void afterStatements(int count, Runnable rival) {
    wire.afterNextStatement(count == 1 ? rival : () -> afterStatements(count - 1, rival));
  }

  /** The merge spans two pages of the fill. */
  @Test
  void fillsWithMergedIdsAndEntitiesWithoutAliasesButNotWithErasedOnes() {
    register("a", 5_100);
    Alias late = Alias.of("customer", "sap", "late");
    CanonicalId merged = otherNode.register(late);
    otherNode.merge(one, merged);
    Alias retired = Alias.of("customer", "sap", "retired");
    CanonicalId bare = otherNode.register(retired);
    otherNode.steward().retire(bare, retired);
    CanonicalId mergedAndErased = otherNode.register(Alias.of("customer", "sap", "erased"));
    otherNode.merge(two, mergedAndErased);
    otherNode.steward().erase(two);
    JdbcIdentities fresh = open(node(options));
    fresh.syncCache();

    assertThat(fromMemory(() -> fresh.resolve(late))).contains(one);
    assertThat(fromMemory(() -> fresh.resolve(merged))).contains(one);
    assertThat(fromMemory(() -> fresh.resolve(bare))).contains(bare);
    assertThat(fresh.resolve(retired)).isEmpty();
    assertThat(fresh.resolve(two)).isEmpty();
    assertThat(fresh.resolve(mergedAndErased)).isEmpty();
  }

  @Test
  void aDamagedAliasDoesNotMakeAMergedIdASurvivor() {
    otherNode.merge(one, two);
    execute(pool, "update canonid.alias set survivor_id = holder_id where system_name = 'web'");
    JdbcIdentities fresh = open(node(options));
    fresh.syncCache();

    assertThat(fromMemory(() -> fresh.resolve(two))).contains(one);
    assertThat(wire.statementsOf(() -> fresh.resolve(WEB))).isNotEmpty();
  }

  /** The sync that is under way began too early to have the merge. */
  @Test
  void syncsThatWaitShareTheNextRead() {
    cached.syncCache();
    int ofIdleSync = wire.statementsOf(cached::syncCache).size();
    List<FutureTask<Optional<CanonicalId>>> waiting = new ArrayList<>();
    Runnable mergeAndSync =
        () -> {
          otherNode.merge(one, two);
          IntStream.range(0, 10).forEach(n -> waiting.add(startWaitingSync()));
        };
    List<Wiretap.Sent> sent =
        wire.statementsOf(
            () -> {
              wire.afterNextStatement(mergeAndSync);
              cached.syncCache();
              assertThat(waiting)
                  .hasSize(10)
                  .allSatisfy(sync -> assertThat(sync.get()).contains(one));
            });

    assertThat(sent).hasSizeLessThan(10 * ofIdleSync);
  }

  /** The entry is far behind the newest, among more entries than a sync reads. */
  @Test
  void aLateCommitIsFoundInALongUnstampedBacklog() throws SQLException {
    Alias late = Alias.of("customer", "sap", "late");
    JdbcIdentities replica = replica();
    try (Connection connection = pool.getConnection()) {
      connection.setAutoCommit(false);
      otherNode.on(connection).alias(one, late);
      register("a", 1_200);
      replica.syncCache();
      connection.commit();
    }
    replica.syncCache();

    assertThat(fromMemory(() -> replica.resolve(late))).contains(one);
    replica.syncCache();
    assertThat(wire.statementsOf(replica::syncCache)).as("a sync that finds nothing").hasSize(3);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aRestoreIsNoticedInALongUnstampedBacklog(boolean drawsTheNumberAgain) {
    register("a", 1_200);
    backUp();
    otherNode.merge(one, two);
    String lost = cells(pool, "select max(seq) from canonid.journal").get(0);
    JdbcIdentities replica = replica();
    replica.syncCache();
    assertThat(fromMemory(() -> replica.resolve(TWO))).contains(one);

    restore();
    otherNode.register(Alias.of("order", "crm", "o"));
    if (drawsTheNumberAgain) {
      execute(pool, "update canonid.journal set seq = %1$s where seq > %1$s".formatted(lost));
    }
    replica.syncCache();

    assertThat(fromMemory(() -> replica.resolve(TWO))).contains(two);
  }

  /** A new write draws a number from a gap far below the lost one, which evens out the count. */
  @Test
  void aRestoreIsNoticedIfAWriteTakesTheLostEntrysPlaceInTheCount() {
    register("a", 1_200);
    backUp();
    long last = Long.parseLong(cells(pool, "select max(seq) from canonid.journal").get(0));
    otherNode.merge(one, two);
    execute(pool, "update canonid.journal set seq = %s where seq > %s".formatted(last + 500, last));
    JdbcIdentities replica = replica();
    replica.syncCache();
    assertThat(fromMemory(() -> replica.resolve(TWO))).contains(one);

    restore();
    otherNode.register(Alias.of("order", "crm", "o"));
    execute(pool, "update canonid.journal set seq = %s where seq > %s".formatted(last + 1, last));
    replica.syncCache();

    assertThat(fromMemory(() -> replica.resolve(TWO))).contains(two);
  }

  /** The newest entry outlives the restore, so only the count of the older ones can tell. */
  @Test
  void aRestoreThatLosesOnlyALateCommitIsNoticed() throws SQLException {
    Alias late = Alias.of("customer", "sap", "late");
    try (Connection connection = pool.getConnection()) {
      connection.setAutoCommit(false);
      otherNode.on(connection).alias(one, late);
      register("a", 1_200);
      connection.commit();
    }
    JdbcIdentities replica = replica();
    replica.syncCache();
    assertThat(fromMemory(() -> replica.resolve(late))).contains(one);

    execute(pool, "delete from canonid.alias where external_id = 'late'");
    execute(
        pool,
        "delete from canonid.journal where kind = 'ALIASED' and entity_id = '%s'".formatted(one));
    replica.syncCache();

    assertThat(replica.resolve(late)).isEmpty();
  }

  @Test
  void anIdleSyncIsTwoQueries() {
    assertThat(wire.statementsOf(cached::syncCache))
        .hasSize(2)
        .allMatch(sent -> sent.sql().startsWith("select"));
  }

  @Test
  void ownAliasIsListedAtOnce() {
    cached.alias(one, Alias.of("customer", "sap", "s"));
    assertThat(cached.identitiesOf(one)).hasSize(2);
  }

  @Test
  void aliasInTheCallersTransactionIsListedAtItsCommit() throws SQLException {
    List<Consumer<JdbcIdentities>> writes =
        List.of(
            view -> view.alias(one, Alias.of("customer", "sap", "s")),
            view -> view.aliasAll(Map.of(Alias.of("customer", "erp", "e"), one)));
    for (Consumer<JdbcIdentities> write : writes) {
      pass(STALENESS);
      List<EntityIdentity> before = otherNode.identitiesOf(one);
      try (Connection connection = pool.getConnection()) {
        connection.setAutoCommit(false);
        write.accept(cached.on(connection));
        cached.syncCache();
        assertThat(cached.identitiesOf(one)).isEqualTo(before);
        assertThat(fromMemory(() -> cached.resolve(one))).contains(one);
        connection.commit();
      }
      assertThat(cached.identitiesOf(one)).hasSize(before.size() + 1);
    }
  }

  @Test
  void aliasThatRegisterFoundIsListed() {
    Alias added = Alias.of("customer", "sap", "s");
    otherNode.alias(one, added);
    assertThat(cached.register(added)).isEqualTo(one);
    assertThat(cached.identitiesOf(one)).hasSize(2);
  }

  @Test
  void syncThatRacedAnOwnMergeDoesNotBringTheOldAnswerBack() {
    otherNode.alias(two, Alias.of("customer", "sap", "s"));
    cached.syncCache();
    otherNode.alias(two, Alias.of("customer", "erp", "e"));
    wire.afterNextStatement(() -> cached.merge(one, two));
    cached.syncCache();
    assertThat(cached.resolve(TWO)).contains(one);
  }

  @Test
  void anAliasThatMovesIsFoundWithItsNewEntity() {
    otherNode.steward().move(WEB, one);
    cached.syncCache();
    assertThat(fromMemory(() -> cached.translate(WEB, CRM))).contains(ONE.externalId());
    assertThat(fromMemory(() -> cached.identitiesOf(two))).hasSize(1);
  }

  @Test
  void aRekeyIsFollowed() {
    otherNode.steward().rekey(Rules.parse("customer.web.matching = ignore-leading-zeros"));
    otherNode.alias(one, Alias.of("customer", "web", "007"));
    cached.syncCache();
    otherNode.steward().rekey(Rules.parse("customer.web.matching = ignore-case"));
    cached.syncCache();

    Alias upper = Alias.of("customer", "web", "W");
    assertThat(cached.resolve(upper)).as("with a key of the old rules").contains(two);
    assertThat(fromMemory(() -> cached.resolve(upper))).contains(two);
    assertThat(cached.resolve(Alias.of("customer", "web", "7"))).isEmpty();
  }

  /** The feed's last position is intact here, and only entries without one are lost. */
  @Test
  void aRestoreIsNoticedEvenIfTheSameSequenceNumberIsDrawnAgain() {
    otherNode.steward().changes(0, 100);
    backUp();
    otherNode.merge(one, two);
    String lost = cells(pool, "select max(seq) from canonid.journal").get(0);
    cached.syncCache();
    assertThat(fromMemory(() -> cached.resolve(TWO))).contains(one);

    restore();
    otherNode.register(Alias.of("order", "crm", "o"));
    execute(pool, "update canonid.journal set seq = " + lost + " where feed_position is null");
    cached.syncCache();

    assertThat(fromMemory(() -> cached.resolve(TWO))).contains(two);
  }

  @Test
  void aRestoreOfStampedEntriesIsNoticed() {
    otherNode.steward().changes(0, 100);
    backUp();
    otherNode.merge(one, two);
    otherNode.steward().changes(0, 100);
    cached.syncCache();

    restore();
    cached.syncCache();

    assertThat(fromMemory(() -> cached.resolve(TWO))).contains(two);
  }

  @Test
  void aSyncThatFailsAtAnyStatementLosesNoChange() {
    AtomicInteger statementsLeft = new AtomicInteger(-1);
    JdbcIdentities map =
        openBehind(
            options,
            call -> {
              if (call.isExecution() && statementsLeft.getAndDecrement() == 0) {
                throw new SQLTransientConnectionException("cut", "08006");
              }
              return call.proceed();
            });
    map.syncCache();
    boolean failed = true;
    int step = 0;
    for (; failed; step++) {
      otherNode.merge(one, two);
      statementsLeft.set(step);
      try {
        map.syncCache();
        failed = false;
      } catch (StoreException expected) {
        assertThat(expected.isRetryable()).isTrue();
      }
      statementsLeft.set(-1);
      map.syncCache();
      assertThat(fromMemory(() -> map.resolve(TWO))).as("step %s", step).contains(one);
      otherNode.steward().unmerge(two);
      map.syncCache();
    }
    assertThat(step).isGreaterThan(5);
  }

  @Test
  void followsADatabaseThatTakesNoWrites() {
    JdbcIdentities replica = replica();
    register("a", 150);
    replica.syncCache();

    for (int i = 0; i < 2; i++) {
      CanonicalId created = otherNode.steward().split(two, Set.of(WEB));
      replica.syncCache();
      assertThat(fromMemory(() -> replica.resolve(WEB))).contains(created);
      otherNode.merge(two, created);
    }
    assertThat(refusedWrites).as("it does not keep trying").hasValue(1);
  }

  @Test
  void aMapThatOutgrowsItsShareIsRefusedByNameAndStaysRight() {
    CacheOptions tight = options.withHeapShare(100_000.0 / Runtime.getRuntime().maxMemory());
    JdbcIdentities growing = open(node(tight));
    growing.syncCache();
    assertThat(fromMemory(() -> growing.resolve(TWO))).contains(two);

    register("x".repeat(200), 400);
    otherNode.merge(one, two);

    for (JdbcIdentities map : List.of(growing, growing, open(node(tight)))) {
      assertThatExceptionOfType(StoreException.class)
          .isThrownBy(map::syncCache)
          .withMessageContainingAll("CacheOptions.wholeMap", "share of the heap", "withHeapShare")
          .matches(refusal -> !refusal.isRetryable());
      assertThat(everyLookUp(map)).isEqualTo(everyLookUp(otherNode));
    }
  }

  @Test
  void anOutageIsAnsweredForEveryIdAndFollowedByWhatChangedInIt() {
    List<EntityIdentity> listed = otherNode.identitiesOf(two);
    List<Object> known = everyLookUp(otherNode);
    wire.cut();
    otherNode.merge(one, two);
    pass(STALENESS);
    assertThatThrownBy(cached::syncCache).isInstanceOf(StoreException.class);
    assertThat(everyLookUp(cached)).isEqualTo(known);
    assertThat(cached.identitiesOf(two)).isEqualTo(listed);

    wire.mend();
    pass(Duration.ofSeconds(1));
    cached.syncCache();

    assertThat(fromMemory(() -> everyLookUp(cached))).isEqualTo(everyLookUp(otherNode));
  }

  @Test
  void aClosedMapAsksTheDatabase() {
    cached.close();
    otherNode.merge(one, two);
    cached.syncCache();
    assertThat(cached.resolve(TWO)).contains(one);
    assertThat(OpenMap.of(cached).usage().cacheHits.sum()).isZero();
  }

  /** Starts a sync and a look-up on a thread, and returns once that waits for its turn. */
  private FutureTask<Optional<CanonicalId>> startWaitingSync() {
    FutureTask<Optional<CanonicalId>> task =
        new FutureTask<>(
            () -> {
              cached.syncCache();
              return cached.resolve(TWO);
            });
    Thread thread = new Thread(task);
    thread.start();
    eventually(() -> thread.getState() == Thread.State.WAITING);
    return task;
  }

  /** Opens a map that cannot write, and so leaves every entry unstamped. */
  private JdbcIdentities replica() {
    AtomicBoolean open = new AtomicBoolean();
    JdbcIdentities replica =
        openBehind(
            options,
            call -> {
              if (open.get() && call.sql().matches("(?s).*\\b(update|insert|delete)\\b.*")) {
                refusedWrites.incrementAndGet();
                throw new SQLException("permission denied", "42501");
              }
              return call.proceed();
            });
    open.set(true);
    return replica;
  }

  private JdbcIdentities openBehind(CacheOptions options, JdbcProxy.Interceptor interceptor) {
    DataSource source = JdbcProxy.of(wire.dataSource(), interceptor);
    return open(node(source, options));
  }

  private <T> T fromMemory(Supplier<T> lookUp) {
    AtomicReference<T> answer = new AtomicReference<>();
    assertThat(wire.statementsOf(() -> answer.set(lookUp.get()))).isEmpty();
    return answer.get();
  }

  private List<Alias> register(String prefix, int count) {
    List<Alias> aliases =
        IntStream.range(0, count).mapToObj(i -> Alias.of("order", "crm", prefix + i)).toList();
    otherNode.registerAll(aliases);
    return aliases;
  }
}
