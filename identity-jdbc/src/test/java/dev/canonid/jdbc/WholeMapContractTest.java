package dev.canonid.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import com.zaxxer.hikari.HikariDataSource;
import dev.canonid.Identities;
import dev.canonid.Rules;
import dev.canonid.jdbc.internal.OpenMap;
import dev.canonid.jdbc.internal.UsageCounters;
import dev.canonid.jdbc.internal.dialect.Proxies;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

/**
 * The contract and the model test, through a whole map that never expires.
 *
 * <p>A look-up that follows a write at once would go to the database, and prove nothing about the
 * memory. So half of them, picked at random, wait for a sync. If such a one finds anything, that
 * must have come from memory. The other half show that the node sees its own writes.
 */
@LongRunning
final class WholeMapContractTest {
  /** The other tests of the whole map cover its SQL on each server, in a fraction of the time. */
  private static final String ON_SERVERS = "canonid.wholemap.servers";

  @Nested
  final class OnH2 extends ThroughTheWholeMap {
    OnH2() {
      super(TestDatabase.H2);
    }
  }

  @Nested
  @EnabledIfSystemProperty(named = ON_SERVERS, matches = "true")
  final class OnPostgres extends ThroughTheWholeMap {
    OnPostgres() {
      super(TestDatabase.POSTGRESQL);
    }
  }

  @Nested
  @EnabledIfSystemProperty(named = ON_SERVERS, matches = "true")
  final class OnMySql extends ThroughTheWholeMap {
    OnMySql() {
      super(TestDatabase.MYSQL);
    }
  }

  @Nested
  @EnabledIfSystemProperty(named = ON_SERVERS, matches = "true")
  final class OnMariaDb extends ThroughTheWholeMap {
    OnMariaDb() {
      super(TestDatabase.MARIADB);
    }
  }

  abstract static class ThroughTheWholeMap extends JdbcContract {
    private static final String LOOK_UPS =
        "resolve.*|survivorsOf|externalIds?|translate.*|identit.*";

    private final TestDatabase database;
    private final Random random = new Random(1);
    private final AtomicInteger checked = new AtomicInteger();
    private JdbcIdentities latest;

    ThroughTheWholeMap(TestDatabase database) {
      this.database = database;
    }

    @Override
    HikariDataSource newPool() {
      return database.newPool();
    }

    @Override
    JdbcIdentities.Builder configure(JdbcIdentities.Builder builder) {
      return builder.cache(CacheOptions.wholeMap(Duration.ofDays(1)));
    }

    @Override
    protected Identities emptyMap(Rules rules, Clock clock) {
      closeLatest();
      return watched(super.emptyMap(rules, clock));
    }

    @Override
    protected Optional<Identities> emptyMap(Rules rules, Clock clock, byte[] suppressionKey) {
      closeLatest();
      return super.emptyMap(rules, clock, suppressionKey).map(this::watched);
    }

    @AfterAll
    void someLookUpsWereChecked() {
      closeLatest();
      assertThat(checked).hasPositiveValue();
    }

    private void closeLatest() {
      if (latest != null) {
        latest.close();
      }
    }

    private Identities watched(Identities opened) {
      JdbcIdentities map = (JdbcIdentities) opened;
      latest = map;
      UsageCounters usage = OpenMap.of(map).usage();
      Thread test = Thread.currentThread();
      // Once another thread has used the map, a write may come between a sync and a look-up.
      AtomicInteger byOtherThreads = new AtomicInteger();
      return Proxies.of(
          Identities.class,
          (self, method, arguments) -> {
            if (!Thread.currentThread().equals(test)) {
              byOtherThreads.incrementAndGet();
            }
            if (!method.getName().matches(LOOK_UPS) || random.nextBoolean()) {
              return Proxies.forward(map, method, arguments);
            }
            map.syncCache();
            long before = usage.cacheHits.sum();
            Object answer = Proxies.forward(map, method, arguments);
            if (byOtherThreads.get() == 0 && sizeOf(answer) > 0) {
              assertThat(usage.cacheHits.sum() - before)
                  .as("answers of %s from memory", method.getName())
                  .isGreaterThanOrEqualTo(sizeOf(answer));
              checked.incrementAndGet();
            }
            return answer;
          });
    }

    private static int sizeOf(Object answer) {
      if (answer instanceof Map<?, ?> many) {
        return many.size();
      }
      return answer.equals(Optional.empty()) || answer.equals(List.of()) ? 0 : 1;
    }
  }
}
