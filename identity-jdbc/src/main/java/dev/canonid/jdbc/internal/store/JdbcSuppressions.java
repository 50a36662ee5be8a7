package dev.canonid.jdbc.internal.store;

import static dev.canonid.jdbc.internal.store.SuppressionTables.scope;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toUnmodifiableSet;

import dev.canonid.CanonicalId;
import dev.canonid.Rules;
import dev.canonid.jdbc.internal.db.Database;
import dev.canonid.jdbc.internal.dialect.BoundSql;
import dev.canonid.jdbc.internal.dialect.ColumnCodec;
import dev.canonid.jdbc.internal.dialect.MapWrites;
import dev.canonid.jdbc.internal.dialect.SqlErrors;
import dev.canonid.spi.Batch;
import dev.canonid.spi.SuppressionWriter;
import dev.canonid.spi.TenureRow;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.statement.PreparedBatch;
import org.jspecify.annotations.Nullable;

/** The tables of suppressions: in a write's transaction, or else for reading only. */
final class JdbcSuppressions implements SuppressionWriter {
  private static final String STATE =
      """
      select r.revision, k.key_check, s.entity_type, s.system_name from ${schema}.rule_set r
      left join ${schema}.suppression_key k on k.id = r.id
      left join ${schema}.suppressed_system s on r.id = 1
      """;

  private static final String NEW_ROW =
      """
      insert into ${schema}.suppression (digest, entity_type, system_name, entity_id)
      values (:digest, :type, :system, :entity)""";

  private final Database database;
  private final SuppressionTables tables;
  private final Supplier<MapWrites> writes;
  private final @Nullable Handle writing;

  JdbcSuppressions(Database database, Supplier<MapWrites> writes, @Nullable Handle writing) {
    this.database = database;
    this.tables = new SuppressionTables(database.dialect().sets(), database.dialect().codec());
    this.writes = writes;
    this.writing = writing;
  }

  @Override
  public State state() {
    ColumnCodec codec = database.dialect().codec();
    BoundSql.Reader<State> part =
        row ->
            new State(
                codec.uuid(row, "revision"),
                codec.uuidOrNull(row, "key_check"),
                row.getString("entity_type") == null ? Set.of() : Set.of(scope(row)));
    // Opening a map reads this, and must not have to start Jdbi.
    BoundSql query = new BoundSql(database.schema().render(STATE), List.of());
    List<State> parts =
        writing == null
            ? database.readDirectly(connection -> query.list(connection, codec, part))
            : writing.createQuery(STATE).map((row, context) -> part.read(row)).list();
    if (parts.isEmpty()) {
      throw SqlErrors.unusable("Table rule_set has lost its one row.");
    }
    return new State(
        parts.get(0).rulesRevision(),
        parts.get(0).keyCheck(),
        parts.stream().flatMap(each -> each.scopes().stream()).collect(toUnmodifiableSet()));
  }

  @Override
  public List<Row> find(Collection<UUID> digests) {
    return digests.isEmpty() ? List.of() : read(handle -> tables.find(handle, digests));
  }

  @Override
  public boolean isSuppressed(CanonicalId id) {
    return read(handle -> SuppressionTables.hasEntity(handle, id));
  }

  @Override
  public Set<Rules.Scope> scopesOfRows() {
    return read(
        handle ->
            handle
                .createQuery("select distinct entity_type, system_name from ${schema}.suppression")
                .map((row, context) -> scope(row))
                .set());
  }

  @Override
  public void setKeyCheck(@Nullable UUID check) {
    handle().execute("delete from ${schema}.suppression_key");
    if (check != null) {
      handle()
          .execute("insert into ${schema}.suppression_key (id, key_check) values (1, ?)", check);
    }
  }

  @Override
  public void addScopes(Set<Rules.Scope> scopes) {
    Set<Rules.Scope> listed = state().scopes();
    tables.list(handle(), scopes.stream().filter(scope -> !listed.contains(scope)).toList());
  }

  @Override
  public boolean reserveKeys(List<TenureRow> standIns) {
    if (!writes
        .get()
        .apply(handle(), Batch.ofTenures(List.of(), standIns), database.isInCallersTransaction())) {
      return false;
    }
    handle()
        .attach(MapStatements.class)
        .deleteAliases(standIns.stream().map(TenureRow::id).toList());
    return true;
  }

  @Override
  public void add(Collection<Row> rows, Collection<CanonicalId> ids) {
    for (Row row : rows) {
      tables
          .sets()
          .insertIfAbsent(
              handle(),
              NEW_ROW,
              insert ->
                  insert
                      .bind("digest", row.digest())
                      .bind("type", type(row.scope()))
                      .bind("system", system(row.scope()))
                      .bind("entity", row.entity()));
    }
    try (PreparedBatch batch =
        handle().prepareBatch("insert into ${schema}.suppressed_entity (entity_id) values (?)")) {
      ids.forEach(batch::add);
      batch.execute();
    }
  }

  @Override
  public boolean remove(UUID digest) {
    return handle().execute("delete from ${schema}.suppression where digest = ?", digest) > 0;
  }

  @Override
  public long removeAll(Rules.Scope scope) {
    String delete = "delete from ${schema}.%s where entity_type = ? and system_name = ?";
    handle().execute(delete.formatted("suppressed_system"), type(scope), system(scope));
    return handle().execute(delete.formatted("suppression"), type(scope), system(scope));
  }

  @Override
  public long removeAllEntities() {
    return handle().execute("delete from ${schema}.suppressed_entity");
  }

  private <T> T read(Function<Handle, T> work) {
    return writing == null ? database.readPromptly(work) : work.apply(writing);
  }

  private Handle handle() {
    return requireNonNull(writing);
  }

  private static String type(Rules.Scope scope) {
    return scope.entityType().value();
  }

  private static String system(Rules.Scope scope) {
    return scope.systemName().value();
  }
}
