package dev.canonid.jdbc;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.sql.Connection.TRANSACTION_READ_COMMITTED;
import static java.sql.Connection.TRANSACTION_REPEATABLE_READ;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.canonid.Alias;
import dev.canonid.CanonicalId;
import dev.canonid.Identities;
import dev.canonid.RuleViolationException;
import dev.canonid.RuleViolationException.Rule;
import dev.canonid.StoreException.Retry;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Who waits for a suppression, and whom it waits for. Where one thread drives both sides, any wait
 * ends in a time-out. {@code map} is a node without the key.
 */
final class SuppressionLocksTest extends OnEachDatabase {
  private static final byte[] KEY = "0123456789abcdef0123456789abcdef".getBytes(UTF_8);

  private JdbcIdentities keyed;
  private int ids;

  @BeforeEach
  void enrolKey() {
    keyed =
        JdbcIdentities.builder(pool).suppressionKey(KEY).lockTimeout(Duration.ofSeconds(5)).build();
  }

  @ParameterizedTest
  @ValueSource(ints = {TRANSACTION_READ_COMMITTED, TRANSACTION_REPEATABLE_READ})
  void anOpenErasureHoldsUpNoWriterOfAnotherId(int level) throws SQLException {
    CanonicalId person = entity("crm:erased");
    map.because("a reason that the erasure blanks").alias(person, a("web:erased-1234567890"));
    map.because("a reason that quotes erased-1234567890").register(a("crm:newest"));
    List<Alias> added = new ArrayList<>();
    try (Connection erasing = beginAt(level);
        Connection writing = beginAt(level)) {
      keyed.on(erasing).steward().eraseAndSuppress(person);
      added.addAll(addOthers(keyed));
      added.addAll(addOthers(keyed.on(writing)));
      writing.commit();
      map.register(Alias.of("order", "shop", "without the key"));
      erasing.commit();
    }
    assertThat(map.resolveAll(added)).hasSameSizeAs(added);
    assertThat(keyed.steward().suppressedAmong(List.of(a("crm:erased")))).hasSize(1);
  }

  @ParameterizedTest
  @ValueSource(ints = {TRANSACTION_READ_COMMITTED, TRANSACTION_REPEATABLE_READ})
  void anErasureNeitherWaitsForAnOpenWriterOfOtherIdsNorMakesItRetry(int level)
      throws SQLException {
    List<CanonicalId> people = List.of(entity("crm:first"), entity("crm:second"));
    Set<AliasWrite> writes = EnumSet.allOf(AliasWrite.class);
    if (database == TestDatabase.MYSQL && level == TRANSACTION_REPEATABLE_READ) {
      // When MySQL splits a page, a row lock at the split becomes a gap lock, into which a random
      // digest may fall. So the writer's digests must fit in one empty page.
      MapTables.execute(pool, "truncate table canonid.suppression");
      writes.remove(AliasWrite.LONG_LIST);
    }
    List<Alias> added = new ArrayList<>();
    try (Connection writing = beginAt(level)) {
      for (CanonicalId person : people) {
        added.addAll(addOthers(keyed.on(writing), writes));
        keyed.steward().eraseAndSuppress(person);
        suppressLate(keyed, person, a("sap:" + person));
      }
      keyed.steward().unsuppress(a("crm:first"));
      added.addAll(addOthers(keyed.on(writing), writes));
      writing.commit();
    }
    assertThat(map.resolveAll(added)).hasSameSizeAs(added);
    assertThat(keyed.steward().verify().violations()).isEmpty();
  }

  @Test
  void erasuresOfTwoEntitiesOverlap() throws SQLException {
    List<Alias> aliases = List.of(a("crm:0"), a("crm:1"), a("crm:2"));
    Map<Alias, CanonicalId> people = map.registerAll(aliases);
    keyed.steward().eraseAndSuppress(people.get(a("crm:0")));

    try (Connection erasing = beginReadCommitted()) {
      keyed.on(erasing).steward().eraseAndSuppress(people.get(a("crm:1")));
      keyed.steward().eraseAndSuppress(people.get(a("crm:2")));
      erasing.commit();
    }
    assertThat(keyed.steward().suppressedAmong(aliases)).hasSize(3);
  }

  @Test
  void aLateSuppressionWaitsForAnUncommittedRegisterAndLeavesTheIdToIt() throws Exception {
    CanonicalId person = suppressedPerson();
    try (Connection rival = begin()) {
      CanonicalId holder = keyed.on(rival).register(a("crm:late"));
      Future<?> late =
          blocked(Executors.callable(() -> suppressLate(keyed, person, a("crm:late"))));
      rival.commit();
      late.get();

      assertThat(map.resolve(a("crm:late"))).contains(holder);
    }
    assertThat(keyed.steward().suppressedAmong(List.of(a("crm:late")))).isEmpty();
  }

  @Test
  void aLateSuppressionTakesTheIdOfARegisterThatIsRolledBack() throws Exception {
    CanonicalId person = suppressedPerson();
    try (Connection rival = begin()) {
      keyed.on(rival).register(a("crm:late"));
      Future<?> late =
          blocked(Executors.callable(() -> suppressLate(keyed, person, a("crm:late"))));
      rival.rollback();
      late.get();
    }
    assertThat(keyed.steward().suppressedAmong(List.of(a("crm:late")))).hasSize(1);
  }

  /** Each is its system's first suppression, so a node without the key has not heard of any. */
  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aWriteThatWaitedForALateSuppressionIsRefused(boolean hasKey) throws Exception {
    CanonicalId person = suppressedPerson();
    for (AliasWrite write : AliasWrite.values()) {
      Alias alias = a("system" + ids++ + ":late");
      try (Connection suppressing = beginReadCommitted()) {
        suppressLate(keyed.on(suppressing), person, alias);
        Future<Throwable> writing =
            blocked(() -> catchThrowable(() -> write.add(hasKey ? keyed : map, alias)));
        suppressing.commit();

        if (hasKey && write == AliasWrite.LOAD) {
          assertThat(writing.get()).isNull();
        } else {
          assertThat(writing.get())
              .as(write.name())
              .isInstanceOfSatisfying(
                  RuleViolationException.class,
                  e ->
                      assertThat(e.rule())
                          .isEqualTo(hasKey ? Rule.SUPPRESSED : Rule.SUPPRESSION_KEY));
        }
      }
      assertThat(map.resolve(alias)).as(write.name()).isEmpty();
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aSnapshotFromBeforeALateSuppressionCannotAddTheId(boolean hasKey) throws SQLException {
    CanonicalId person = suppressedPerson();
    for (AliasWrite write : AliasWrite.values()) {
      Alias alias = a("system" + ids++ + ":late");
      try (Connection old = beginAt(TRANSACTION_REPEATABLE_READ)) {
        MapTables.cells(old, "select * from canonid.suppression, canonid.suppressed_system");
        suppressLate(keyed, person, alias);

        failure(Retry.TRANSACTION, () -> write.add((hasKey ? keyed : map).on(old), alias));
        old.commit();
      }
      assertThat(map.resolve(alias)).as(write.name()).isEmpty();
    }
  }

  @Test
  void aSnapshotFromBeforeTheKeyWasEnrolledCannotAddASuppressedId() throws SQLException {
    steward.unsuppressAll();
    JdbcIdentities unaware = JdbcIdentities.create(pool);
    try (Connection old = beginAt(TRANSACTION_REPEATABLE_READ)) {
      MapTables.cells(old, "select * from canonid.rule_set");
      enrolKey();
      suppressedPerson();

      failure(Retry.TRANSACTION, () -> unaware.on(old).register(a("web:erased")));
    }
  }

  /** The writer has planned for a map without a key, and so looks for no suppression. */
  @Test
  void aWriteThatIsStalledWhileTheKeyIsEnrolledCannotAddASuppressedId() throws Exception {
    steward.unsuppressAll();
    JdbcIdentities unaware = JdbcIdentities.create(pool);
    CanonicalId id = unaware.register(a("crm:1"));
    FutureTask<CanonicalId> erasure =
        new FutureTask<>(
            () -> {
              enrolKey();
              return suppressedPerson();
            });
    try (Connection rival = beginReadCommitted()) {
      MapTables.cells(rival, "select id from canonid.entity for update");
      Future<Throwable> stalled =
          blocked(() -> catchThrowable(() -> unaware.alias(id, a("web:erased"))));
      Thread eraser = new Thread(erasure);
      eraser.start();
      // It ends in this time unless it waits for the writer. Either order must be right.
      eraser.join(1_000);
      rival.commit();
      stalled.get();
    }
    erasure.get();

    assertThat(map.resolve(a("web:erased"))).isEmpty();
  }

  /** The open erasure has found its system listed, and so has not listed it. */
  @Test
  void liftingASystemWaitsForAnOpenErasureAndLeavesNoDigestUnlisted() throws Exception {
    CanonicalId person = entity("web:second");
    suppressedPerson();
    Alias second = a("web:second");
    try (Connection erasing = beginReadCommitted()) {
      keyed.on(erasing).steward().eraseAndSuppress(person);
      Future<Long> lifted =
          blocked(() -> steward.unsuppressAll(second.entityType(), second.systemName()));
      erasing.commit();

      assertThat(lifted.get()).isEqualTo(2);
    }
    assertThat(map.register(second)).isNotEqualTo(person);
    assertThat(keyed.steward().verify().violations()).isEmpty();
  }

  @Test
  void theCheckOfAWriteLeavesNoRowBehind() throws SQLException {
    try (Connection writing = beginAt(TRANSACTION_REPEATABLE_READ)) {
      addOthers(keyed.on(writing));
      addOthers(map.on(writing));
      writing.commit();
    }
    assertThat(MapTables.cells(pool, "select * from canonid.suppression")).isEmpty();
    assertThat(MapTables.cells(pool, "select * from canonid.suppressed_system")).isEmpty();
  }

  /** Adds, in every way, new IDs of another type and of the system that the erasures are in. */
  private List<Alias> addOthers(Identities node) {
    return addOthers(node, EnumSet.allOf(AliasWrite.class));
  }

  private List<Alias> addOthers(Identities node, Set<AliasWrite> writes) {
    List<Alias> added = new ArrayList<>();
    for (AliasWrite write : writes) {
      for (Alias alias : List.of(Alias.of("order", "shop", "o" + ids++), a("crm:c" + ids++))) {
        write.add(node, alias);
        added.add(alias);
      }
    }
    return added;
  }

  private CanonicalId suppressedPerson() {
    CanonicalId person = keyed.register(a("web:erased"));
    keyed.steward().eraseAndSuppress(person);
    return person;
  }

  private Connection beginAt(int level) throws SQLException {
    Connection connection = begin();
    connection.setTransactionIsolation(level);
    return connection;
  }
}
