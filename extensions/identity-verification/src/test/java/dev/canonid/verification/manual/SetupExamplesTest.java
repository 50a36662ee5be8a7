package dev.canonid.verification.manual;

import static org.assertj.core.api.Assertions.assertThat;

import com.zaxxer.hikari.HikariDataSource;
import dev.canonid.Alias;
import dev.canonid.CanonicalId;
import dev.canonid.Change;
import dev.canonid.jdbc.CacheOptions;
import dev.canonid.jdbc.JdbcIdentities;
import dev.canonid.jdbc.TestDatabase;
import java.time.Duration;
import org.junit.jupiter.api.Test;

/** The examples of the page on setup. */
final class SetupExamplesTest {
  private static final Alias ORDER = Alias.of("order", "portal", "10482");

  @Test
  void mapOnAUrlWritesAsItsActor() {
    String url = TestDatabase.H2.newUrl();
    String user = "owner";
    String password = "secret";
    // docs:start setup-url
    JdbcIdentities identities =
        JdbcIdentities.builder(url).credentials(user, password).actor("shop").build();
    // docs:end
    try (identities) {
      CanonicalId order = identities.register(ORDER);
      assertThat(identities.steward().history(order))
          .extracting(Change::actor)
          .containsExactly("shop");
    }
  }

  @Test
  void cacheSeesANewIdAtOnceButKeepsAnAnswerThatAnotherNodeChanges() {
    try (HikariDataSource dataSource = TestDatabase.H2.newPool();
        JdbcIdentities otherNode = JdbcIdentities.create(dataSource)) {
      // docs:start setup-cache
      CacheOptions cache =
          CacheOptions.of(100_000, Duration.ofSeconds(30)).withOutageGrace(Duration.ofMinutes(10));
      JdbcIdentities identities = JdbcIdentities.builder(dataSource).cache(cache).build();
      // docs:end
      try (identities) {
        assertThat(identities.resolve(ORDER)).isEmpty();
        CanonicalId order = otherNode.register(ORDER);
        assertThat(identities.resolve(ORDER)).contains(order);

        otherNode.steward().retire(order, ORDER);
        assertThat(identities.resolve(ORDER)).contains(order);
      }
    }
  }
}
