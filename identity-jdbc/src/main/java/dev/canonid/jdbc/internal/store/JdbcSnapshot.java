package dev.canonid.jdbc.internal.store;

import static java.util.Comparator.comparing;
import static java.util.Comparator.naturalOrder;
import static java.util.Comparator.nullsFirst;

import dev.canonid.Alias;
import dev.canonid.CanonicalId;
import dev.canonid.EntityIdentity;
import dev.canonid.EntityType;
import dev.canonid.ExternalId;
import dev.canonid.SystemName;
import dev.canonid.internal.shortcuts.SnapshotShortcuts;
import dev.canonid.jdbc.internal.db.Database;
import java.sql.ResultSet;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.statement.Query;
import org.jdbi.v3.core.statement.StatementContext;
import org.jspecify.annotations.Nullable;

/** Adds to the reads of a snapshot those of an export and of the feed, which take few columns. */
final class JdbcSnapshot extends JdbcReader implements SnapshotShortcuts {
  /** For a larger page, a planner would sort a small table each time rather than use the index. */
  private static final int PAGE_ROWS = 2_000;

  /** What {@link #alias} reads. */
  private static final String ALIAS = "t.id, t.entity_type, t.system_name, t.external_id";

  private static final Comparator<Mapping> PRIMARIES_FIRST =
      comparing((Mapping row) -> row.secondaryTenure() != null)
          .thenComparing(row -> row.identity().systemName().value())
          .thenComparing(Mapping::secondaryTenure, nullsFirst(naturalOrder()));

  private record Mapping(EntityIdentity identity, @Nullable UUID secondaryTenure) {
    CanonicalId entity() {
      return identity.canonicalId();
    }
  }

  private final Map<String, EntityType> types = new HashMap<>();
  private final Map<String, SystemName> systems = new HashMap<>();

  JdbcSnapshot(Handle handle, Database database) {
    super(handle, database);
  }

  @Override
  public Map<UUID, Alias> aliasesOf(Collection<UUID> tenures) {
    Map<UUID, Alias> aliases = new HashMap<>(2 * tenures.size());
    sets.from(handle, "alias")
        .whereIn("id", tenures)
        .list(ALIAS, (row, context) -> Map.entry(codec.uuid(row, 1), alias(row)))
        .forEach(found -> aliases.put(found.getKey(), found.getValue()));
    return aliases;
  }

  /**
   * Reads the index of survivors in pages. One long result would not do: H2 would hold all of it,
   * and on MySQL the sink could not use the connection meanwhile.
   */
  @Override
  public void export(Predicate<EntityType> wanted, Consumer<? super EntityIdentity> sink) {
    CanonicalId from = null;
    int limit = PAGE_ROWS;
    while (true) {
      List<Mapping> page = mappingsFrom(from, limit);
      if (page.size() < limit) {
        emit(page, wanted, sink);
        return;
      }
      // The page may end within an entity, so the next one begins with that entity again.
      from = page.get(limit - 1).entity();
      int whole = limit - 1;
      while (whole > 0 && page.get(whole - 1).entity().equals(from)) {
        whole--;
      }
      emit(page.subList(0, whole), wanted, sink);
      limit = whole == 0 ? 2 * limit : PAGE_ROWS;
    }
  }

  private List<Mapping> mappingsFrom(@Nullable CanonicalId first, int limit) {
    Query query =
        handle.createQuery(
            """
            select %s, t.survivor_id, t.is_primary from ${schema}.alias t
            where t.live = true %s order by t.survivor_id limit %s"""
                .formatted(ALIAS, first == null ? "" : "and t.survivor_id >= :first", limit));
    return (first == null ? query : query.bind("first", first)).map(this::mapping).list();
  }

  private static void emit(
      List<Mapping> rows, Predicate<EntityType> wanted, Consumer<? super EntityIdentity> sink) {
    List<Mapping> entity = new ArrayList<>();
    for (int i = 0; i < rows.size(); i++) {
      Mapping row = rows.get(i);
      if (wanted.test(row.identity().entityType())) {
        entity.add(row);
      }
      if (i + 1 == rows.size() || !rows.get(i + 1).entity().equals(row.entity())) {
        entity.sort(PRIMARIES_FIRST);
        entity.forEach(each -> sink.accept(each.identity()));
        entity.clear();
      }
    }
  }

  private Mapping mapping(ResultSet row, StatementContext context) throws SQLException {
    Alias alias = alias(row);
    return new Mapping(
        new EntityIdentity(
            new CanonicalId(codec.uuid(row, 5)),
            alias.entityType(),
            alias.systemName(),
            alias.externalId()),
        row.getBoolean(6) ? null : codec.uuid(row, 1));
  }

  private Alias alias(ResultSet row) throws SQLException {
    try {
      return new Alias(
          types.computeIfAbsent(row.getString(2), EntityType::of),
          systems.computeIfAbsent(row.getString(3), SystemName::of),
          ExternalId.of(row.getString(4)));
    } catch (IllegalArgumentException e) {
      throw new SQLDataException(
          "alias row %s is damaged: %s".formatted(row.getString(1), e.getMessage()), e);
    }
  }
}
