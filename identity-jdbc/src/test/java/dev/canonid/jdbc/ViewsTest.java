package dev.canonid.jdbc;

import static dev.canonid.jdbc.MapTables.cells;
import static dev.canonid.jdbc.MapTables.execute;
import static org.assertj.core.api.Assertions.assertThat;

import dev.canonid.CanonicalId;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

/** The views that reports are written against. */
final class ViewsTest extends OnEachDatabase {
  @Test
  void theManualsReportCountsEachOrderOnceThroughAMergeAndItsUndoing() throws IOException {
    String page = Files.readString(Path.of("../docs/tables.md"));
    String report = page.substring(page.indexOf("select p.external_id")).split(";", 2)[0];
    String following = Files.readString(Path.of("../docs/following.md"));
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
}
