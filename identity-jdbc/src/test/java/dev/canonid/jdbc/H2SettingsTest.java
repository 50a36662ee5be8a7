package dev.canonid.jdbc;

import static dev.canonid.jdbc.OnEachDatabase.a;
import static dev.canonid.jdbc.OnEachDatabase.failure;
import static org.assertj.core.api.Assertions.assertThat;

import dev.canonid.CanonicalId;
import dev.canonid.Rules;
import dev.canonid.StoreException.Retry;
import dev.canonid.contract.FeedCopy;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Settings of H2 that the map must refuse, or work under. */
final class H2SettingsTest {
  @ParameterizedTest
  @ValueSource(strings = {"IGNORECASE=TRUE", "COLLATION=ENGLISH STRENGTH PRIMARY"})
  void h2ThatIgnoresCaseIsRefused(String setting) {
    assertThat(
            failure(
                Retry.NEVER, () -> JdbcIdentities.open(TestDatabase.H2.newUrl() + ";" + setting)))
        .hasMessageContaining("two different IDs for one");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "PostgreSQL;DATABASE_TO_LOWER=TRUE",
        "MySQL",
        "MariaDB",
        "DB2",
        "HSQLDB",
        "LEGACY"
      })
  void h2NeedsNoParticularMode(String mode) {
    try (JdbcIdentities map = JdbcIdentities.open(TestDatabase.H2.newUrl() + ";MODE=" + mode)) {
      CanonicalId first = map.register(a("crm:aB"));
      CanonicalId second = map.register(a("crm:ab"));
      map.steward().applyRules(Rules.parse("customer.cap = 5"));
      map.steward().applyRules(Rules.defaults());
      map.steward().keepApart(first, second);
      map.steward().allowMerge(first, second);
      map.merge(first, second);
      map.merge(first, map.register(a("crm:AB")));

      assertThat(map.resolveAll(List.of(a("crm:ab"), a("crm:Ab"))))
          .containsExactly(Map.entry(a("crm:ab"), first));
      assertThat(map.steward().verify().violations()).isEmpty();
      new FeedCopy().assertCatchesUpWith(map);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"MSSQLServer", "Oracle", "Derby", "STRICT"})
  void h2InAModeThatLacksTheSqlIsRefusedAtTheStart(String mode) {
    assertThat(
            failure(
                Retry.NEVER, () -> JdbcIdentities.open(TestDatabase.H2.newUrl() + ";MODE=" + mode)))
        .hasMessageContaining(mode + " mode");
  }
}
