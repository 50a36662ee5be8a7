package dev.canonid.jdbc;

import static dev.canonid.jdbc.MapTables.execute;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import com.zaxxer.hikari.HikariDataSource;
import dev.canonid.Alias;
import dev.canonid.CanonicalId;
import dev.canonid.Findings;
import dev.canonid.Rules;
import dev.canonid.Steward;
import dev.canonid.StoreException;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.IntStream;
import javax.sql.DataSource;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * A caller's READ COMMITTED transaction has no snapshot. Another node writes after each statement
 * of a read in turn, and the answer must be the one from before that write or the one from after.
 */
@ParameterizedClass
@EnumSource(TestDatabase.class)
final class ReadCommittedReadsTest {
  /** The member has been merged into the survivor, and has the alias. */
  private record Family(CanonicalId survivor, CanonicalId member, Alias alias, CanonicalId other) {}

  @SuppressWarnings("ImmutableEnumChecker") // The functions have no state.
  enum Write {
    MERGE((map, ids) -> map.merge(ids.other(), ids.survivor())),
    UNMERGE((map, ids) -> map.steward().unmerge(ids.member())),
    MOVE((map, ids) -> map.steward().move(ids.alias(), ids.other())),
    SPLIT((map, ids) -> map.steward().split(ids.survivor(), Set.of(ids.alias()))),
    RETIRE((map, ids) -> map.steward().retire(ids.survivor(), ids.alias())),
    ERASE((map, ids) -> map.steward().erase(ids.survivor()));

    private final BiConsumer<JdbcIdentities, Family> action;

    Write(BiConsumer<JdbcIdentities, Family> action) {
      this.action = action;
    }
  }

  private final HikariDataSource pool;
  private final JdbcIdentities map;
  private int families;

  ReadCommittedReadsTest(TestDatabase database) {
    pool = database.cleanStore();
    map = JdbcIdentities.create(pool);
  }

  @ParameterizedTest
  @EnumSource
  void aTreeIsFromOneState(Write write) throws SQLException {
    sweep(write, (steward, ids) -> steward.tree(ids.member()));
  }

  @ParameterizedTest
  @EnumSource
  void aHistoryIsFromOneState(Write write) throws SQLException {
    sweep(write, (steward, ids) -> steward.history(ids.member()));
    sweep(write, (steward, ids) -> steward.history(ids.member(), Long.MAX_VALUE, 10));
  }

  @ParameterizedTest
  @EnumSource(names = {"MERGE", "MOVE"})
  void verifyTakesNoWriteForDamage(Write write) throws SQLException {
    sweep(write, (steward, ids) -> steward.verify().violations());
  }

  @Test
  void verifyStillFindsDamage() throws SQLException {
    newFamily();
    execute(pool, "update canonid.entity set alias_count = 7 where survivor_id = id");
    Findings found = inTransaction(() -> {}, Steward::verify);
    assertThat(found.violations()).hasSize(2).isEqualTo(map.steward().verify().violations());
  }

  /** Each check is raced anew, and each time about another entity. */
  @Test
  void verifySettlesOnAPageThatNeverRests() throws SQLException {
    List<CanonicalId> ids =
        IntStream.range(0, 100)
            .mapToObj(n -> map.register(Alias.of("customer", "crm", "c" + n)))
            .toList();
    AtomicInteger writes = new AtomicInteger();
    Runnable alias =
        () -> {
          int n = writes.incrementAndGet();
          map.alias(ids.get(n % ids.size()), Alias.of("customer", "s" + n, "1"));
        };
    Findings found = inTransaction(alias, Steward::verify);
    assertThat(found.violations()).isEmpty();
  }

  /** A preview is at READ COMMITTED, whatever its connection says. */
  @Test
  void anExportInAPreviewLosesNoRowToAMerge() {
    List<Alias> aliases =
        IntStream.range(0, 5_100).mapToObj(n -> Alias.of("customer", "crm", "c" + n)).toList();
    CanonicalId first = map.register(Alias.of("customer", "web", "first"));
    map.registerAll(aliases);
    CanonicalId last = map.register(Alias.of("customer", "sap", "last"));
    DataSource atRepeatableRead =
        JdbcProxy.of(
            pool,
            call -> {
              Object result = call.proceed();
              if (call.name().equals("getConnection") && call.target() instanceof DataSource) {
                ((Connection) result)
                    .setTransactionIsolation(Connection.TRANSACTION_REPEATABLE_READ);
              }
              return result;
            });
    AtomicInteger exported = new AtomicInteger();
    JdbcIdentities.create(atRepeatableRead)
        .steward()
        .preview(
            steward -> {
              steward.export(
                  row -> {
                    if (exported.incrementAndGet() == 1) {
                      CompletableFuture.runAsync(() -> map.merge(first, last)).join();
                    }
                  });
              return exported;
            });
    assertThat(exported).hasValue(aliases.size() + 2);
  }

  /** The rekey gives the first ID's old key to the second. */
  @Test
  void aRekeyDoesNotMakeAnIdFindAnotherHolder() throws SQLException {
    Instant later = Instant.now().plusSeconds(600);
    for (int step = 1; step <= 4; step++) {
      String system = "erp" + step;
      Alias asked = Alias.of("invoice", system, "x-1");
      CanonicalId holder = map.register(asked);
      map.register(Alias.of("invoice", system, "x-x-1"));
      Rules withoutPrefix = Rules.parse("invoice.%s.extract = x-(.+)".formatted(system));
      Runnable rekey = after(new AtomicInteger(step), () -> map.steward().rekey(withoutPrefix));
      Optional<CanonicalId> found =
          inTransaction(rekey, steward -> steward.resolveAt(asked, later));
      assertThat(found).as("with the rekey after statement %s", step).contains(holder);
    }
  }

  @Test
  void anEntityThatNeverRestsIsRefusedByName() {
    Family ids = newFamily();
    AtomicInteger writes = new AtomicInteger();
    Runnable alias =
        () -> map.alias(ids.survivor(), Alias.of("customer", "s" + writes.incrementAndGet(), "1"));
    assertThatExceptionOfType(StoreException.class)
        .isThrownBy(() -> inTransaction(alias, steward -> steward.tree(ids.member())))
        .withMessageContaining("Read outside your transaction")
        .matches(StoreException::isRetryable);
  }

  private void sweep(Write write, BiFunction<Steward, Family, Object> read) throws SQLException {
    AtomicInteger statementsLeft = new AtomicInteger();
    int step = 0;
    do {
      Family ids = newFamily();
      Object before = read.apply(map.steward(), ids);
      statementsLeft.set(++step);
      Object during =
          inTransaction(
              after(statementsLeft, () -> write.action.accept(map, ids)),
              steward -> read.apply(steward, ids));
      assertThat(during)
          .as("with the write after statement %s", step)
          .isIn(before, read.apply(map.steward(), ids));
    } while (statementsLeft.get() < 0);
    assertThat(step).as("statements of the read").isGreaterThan(2);
  }

  private static Runnable after(AtomicInteger statementsLeft, Runnable write) {
    return () -> {
      if (statementsLeft.getAndDecrement() == 0) {
        write.run();
      }
    };
  }

  private <T> T inTransaction(Runnable beforeEachStatement, Function<Steward, T> read)
      throws SQLException {
    JdbcProxy.Interceptor rival =
        call -> {
          if (call.isExecution()) {
            beforeEachStatement.run();
          }
          return call.proceed();
        };
    try (Connection connection = JdbcProxy.of(pool, rival).getConnection()) {
      connection.setTransactionIsolation(Connection.TRANSACTION_READ_COMMITTED);
      connection.setAutoCommit(false);
      return read.apply(map.on(connection).steward());
    }
  }

  private Family newFamily() {
    String number = Integer.toString(++families);
    Alias alias = Alias.of("customer", "web", number);
    CanonicalId survivor = map.register(Alias.of("customer", "crm", number));
    CanonicalId member = map.register(alias);
    map.merge(survivor, member);
    return new Family(survivor, member, alias, map.register(Alias.of("customer", "sap", number)));
  }
}
