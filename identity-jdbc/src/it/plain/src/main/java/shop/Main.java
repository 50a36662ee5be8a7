package shop;

import dev.canonid.*;
import dev.canonid.jdbc.*;
import dev.canonid.jdbc.messaging.*;
import dev.canonid.jdbc.work.*;
import java.util.Optional;
import java.util.Set;

public final class Main {
  private static int checks;

  /** Stands in for AssertJ, so that the project has no third dependency. */
  private record Found(Optional<?> actual) {
    void contains(Object expected) {
      if (!actual.equals(Optional.of(expected))) {
        throw new AssertionError("expected " + expected + ", but found " + actual);
      }
      checks++;
    }
  }

  private Main() {}

  public static void main(String[] args) {
    // prebuild.groovy puts the README's example here.
    if (checks == 0) {
      throw new AssertionError("the README's example checked nothing");
    }
    useWhatIsLoadedByName();
    System.out.printf(
        "%s checks passed in %s on Java %s%n", checks, Main.class.getModule(), Runtime.version());
  }

  /** Scripts, SQL objects and services are what a module descriptor could put out of reach. */
  private static void useWhatIsLoadedByName() {
    String ddl = JdbcAdmin.ddl(JdbcAdmin.Product.POSTGRESQL, "canonid", 0);
    assertThat(Optional.of(ddl.contains("create table"))).contains(true);
    try (JdbcIdentities map = JdbcIdentities.open("jdbc:h2:mem:")) {
      CanonicalId id = map.register(Alias.of("order", "crm", "1"));
      assertThat(Optional.of(map.steward().stats().entities())).contains(1L);

      Outbox.of(map, "orders").add(Envelope.builder("placed").entityId(id).build());
      map.steward().erase(id);
      assertThat(Optional.of(WorkQueue.of(map).list(Set.of(WorkState.DISCARDED), 9).size()))
          .contains(1);
    }
  }

  private static Found assertThat(Optional<?> actual) {
    return new Found(actual);
  }
}
