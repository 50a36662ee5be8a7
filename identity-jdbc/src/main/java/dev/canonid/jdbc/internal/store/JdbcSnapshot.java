package dev.canonid.jdbc.internal.store;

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
import java.util.Collections;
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
  private static final int PAGE_ENTITIES = 2_000;

  /** Ends a page of large entities early, unless one entity has more. */
  private static final int PAGE_ROWS = 10_000;

  private static final CanonicalId LEAST_ID = new CanonicalId(new UUID(0, 0));

  /** What {@link #alias} reads, from the second column on. */
  private static final String ALIAS = "t.entity_type, t.system_name, t.external_id";

  private record Mapping(EntityIdentity identity, @Nullable UUID secondaryTenure)
      implements Comparable<Mapping> {
    /** Orders the rows of one entity, which has one primary in each system. */
    @Override
    public int compareTo(Mapping other) {
      if ((secondaryTenure == null) != (other.secondaryTenure == null)) {
        return secondaryTenure == null ? -1 : 1;
      }
      int order = identity.systemName().value().compareTo(other.identity.systemName().value());
      return order != 0 || secondaryTenure == null || other.secondaryTenure == null
          ? order
          : secondaryTenure.compareTo(other.secondaryTenure);
    }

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
        .list("t.id, " + ALIAS, (row, context) -> Map.entry(codec.uuid(row, 1), alias(row)))
        .forEach(found -> aliases.put(found.getKey(), found.getValue()));
    return aliases;
  }

  /**
   * Reads the index of survivors in pages. One long result would not do: H2 would hold all of it,
   * and on MySQL the sink could not use the connection meanwhile.
   */
  @Override
  public void export(Predicate<EntityType> wanted, Consumer<? super EntityIdentity> sink) {
    CanonicalId from = LEAST_ID;
    int limit = PAGE_ROWS;
    while (from != null) {
      CanonicalId until = endOfPage(from);
      List<Mapping> page = mappings(from, until, limit);
      int whole = page.size();
      if (whole == limit) {
        // The page may end within an entity, so the next one begins with that entity again.
        until = page.get(limit - 1).entity();
        while (whole > 0 && page.get(whole - 1).entity().equals(until)) {
          whole--;
        }
      }
      emit(page.subList(0, whole), wanted, sink);
      limit = from.equals(until) ? 2 * limit : PAGE_ROWS;
      from = until;
    }
  }

  /** With only a limit, a planner that lacks statistics would sort the table for each page. */
  private @Nullable CanonicalId endOfPage(CanonicalId from) {
    return handle
        .createQuery(
            "select id from ${schema}.entity where id >= :from order by id limit 1 offset "
                + PAGE_ENTITIES)
        .bind("from", from)
        .map((row, context) -> codec.id(row, "id"))
        .findOne()
        .orElse(null);
  }

  private List<Mapping> mappings(CanonicalId from, @Nullable CanonicalId until, int limit) {
    Query query =
        handle.createQuery(
            """
            select case when t.is_primary is null then t.id end, %s, t.survivor_id
            from ${schema}.alias t where t.live = true and t.survivor_id >= :from %s
            order by t.survivor_id limit %s"""
                .formatted(ALIAS, until == null ? "" : "and t.survivor_id < :until", limit));
    query.bind("from", from);
    return (until == null ? query : query.bind("until", until)).map(this::mapping).list();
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
        Collections.sort(entity);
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
        codec.uuidOrNull(row, 1));
  }

  private Alias alias(ResultSet row) throws SQLException {
    try {
      return new Alias(
          types.computeIfAbsent(row.getString(2), EntityType::of),
          systems.computeIfAbsent(row.getString(3), SystemName::of),
          ExternalId.of(row.getString(4)));
    } catch (IllegalArgumentException e) {
      throw new SQLDataException(
          "an alias row is damaged, which verify will name: " + e.getMessage(), e);
    }
  }
}
