package dev.canonid.jdbc;

import static dev.canonid.jdbc.MapTables.cells;
import static dev.canonid.jdbc.MapTables.execute;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.canonid.Alias;
import dev.canonid.CanonicalId;
import dev.canonid.Rules;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The views that reports are written against. */
final class ViewsTest extends OnEachDatabase {
  @Test
  void theManualsReportCountsEachOrderOnceThroughAMergeAndItsUndoing() throws IOException {
    String page = Files.readString(Path.of("../docs/tables.md"));
    String report = page.substring(page.indexOf("select p.external_id")).split(";", 2)[0];
    String following = Files.readString(Path.of("../docs/data/following.md"));
    String totals = following.substring(following.indexOf("select s.survivor_id")).split(";", 2)[0];
    CanonicalId kept = entity("crm:1");
    CanonicalId duplicate = entity("crm:2");
    CanonicalId notInCrm = entity("web:3");
    execute(
        pool,
        """
        create table orders (customer_id %s, amount integer);
        insert into orders values ('%s', 1), ('%s', 20), ('%s', 300)
        """
            .formatted(database.isInnoDb() ? "char(36)" : "uuid", kept, duplicate, notInCrm));

    map.merge(kept, duplicate);
    assertThat(cells(pool, report)).containsExactly("null", "300", "1", "21");
    assertThat(cells(pool, totals + " order by total"))
        .containsExactly(kept.toString(), "21", notInCrm.toString(), "300");

    steward.unmerge(duplicate);
    assertThat(cells(pool, report)).containsExactly("null", "300", "2", "20", "1", "1");
  }

  @Test
  void everyIdThatResolvesHasItsSurvivorAndEveryEntityOnePrimaryInEachOfItsSystems() {
    CanonicalId kept = entity("crm:1");
    CanonicalId middle = entity("crm:2", "web:x");
    CanonicalId last = entity("crm:3");
    map.merge(middle, last);
    map.merge(kept, middle);
    steward.retire(kept, a("crm:1"));
    steward.erase(entity("crm:4"));

    assertThat(cells(pool, "select canonical_id from canonid.entity_survivor"))
        .containsExactlyInAnyOrder(kept.toString(), middle.toString(), last.toString());
    assertThat(cells(pool, "select survivor_id from canonid.entity_survivor"))
        .containsOnly(kept.toString());
    assertThat(cells(pool, "select * from canonid.entity_primary order by system_name"))
        .containsExactly(
            kept.toString(), "customer", "crm", "2", kept.toString(), "customer", "web", "x");
  }

  @ParameterizedTest
  @ValueSource(strings = {"entity_identity", "entity_primary", "entity_survivor"})
  void aViewRefusesEveryWriteEvenFromItsOwner(String name) throws SQLException {
    CanonicalId id = entity("crm:1");
    String view = "canonid." + name;
    String other = "'" + CanonicalId.generate() + "'";

    try (Connection owner = pool.getConnection()) {
      for (String write :
          List.of(
              "delete from " + view,
              "update " + view + " set canonical_id = " + other,
              "insert into " + view + " (canonical_id) values (" + other + ")")) {
        assertThatThrownBy(() -> execute(owner, write))
            .as(write)
            .hasMessageFindingMatch("cannot .* view|not updatable|not insertable|not supported");
      }
    }

    assertThat(map.resolve(a("crm:1"))).contains(id);
    assertSound();
  }

  @Test
  void theManualsLookUpAndLookUpsByCanonicalIdUseAnIndex() throws IOException {
    String page = Files.readString(Path.of("../docs/tables.md"));
    String lookUp = page.substring(page.indexOf("select canonical_id")).split(";", 2)[0];
    Alias wanted = Alias.of("order", "billing", "B-7791");
    CanonicalId id =
        map.registerAll(
                IntStream.range(7_000, 8_000)
                    .mapToObj(n -> Alias.of("order", "billing", "B-" + n))
                    .toList())
            .get(wanted);

    assertThat(cells(pool, lookUp)).containsExactly(id.toString());
    assertFindsOneRowByIndex(lookUp, "alias_one_holder");
    String byId = "select * from canonid.%s where canonical_id = '" + id + "'";
    assertFindsOneRowByIndex(byId.formatted("entity_identity"), "alias_one_primary");
    assertFindsOneRowByIndex(byId.formatted("entity_primary"), "alias_one_primary");
    assertFindsOneRowByIndex(byId.formatted("entity_survivor"), "entity_pkey|primary");
  }

  @Test
  void theKeysAreThoseThatTheManualGives() {
    steward.applyRules(
        Rules.parse(
            """
            customer.crm.matching = ignore-case
            customer.erp.matching = ignore-leading-zeros
            customer.sap.matching = ignore-leading-zeros-in-parts
            customer.web.matching = unicode
            """));
    entity("crm:B-7791", "erp:007791", "sap:1000/0004711", "tax:B-007", "web:e\u0301");

    assertThat(cells(pool, "select match_key from canonid.entity_identity order by system_name"))
        .containsExactly("b-7791", "7791", "1000/4711", "B-007", "\u00e9");
  }

  /** An index that only narrows the search to the system would still read a thousand rows. */
  private void assertFindsOneRowByIndex(String query, String index) {
    String explain = database.isInnoDb() ? "explain format = traditional " : "explain analyze ";
    String plan = String.join(" ", cells(pool, explain + query));
    String oneRow =
        switch (database) {
          case H2 -> "(?i)(%s).*scanCount: [12] .*scanCount: [12] ";
          case POSTGRESQL -> "^(?!.*Rows Removed).*Index .*(%s)";
          case MYSQL, MARIADB -> "(?i)^1 SIMPLE .* (const|ref) .*(%s) \\d+ const\\S* 1 ";
        };
    assertThat(plan.replace('\n', ' ')).containsPattern(oneRow.formatted(index));
  }
}
