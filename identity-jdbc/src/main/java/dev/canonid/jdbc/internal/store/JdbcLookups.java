package dev.canonid.jdbc.internal.store;

import dev.canonid.CanonicalId;
import dev.canonid.EntityIdentity;
import dev.canonid.EntityType;
import dev.canonid.ExternalId;
import dev.canonid.SystemName;
import dev.canonid.jdbc.internal.db.Database;
import dev.canonid.jdbc.internal.dialect.BoundSql;
import dev.canonid.jdbc.internal.dialect.ColumnCodec;
import dev.canonid.jdbc.internal.dialect.Columns;
import dev.canonid.jdbc.internal.dialect.NumberedSql;
import dev.canonid.jdbc.internal.dialect.RowSets;
import dev.canonid.jdbc.internal.dialect.Schema;
import dev.canonid.jdbc.internal.dialect.SqlErrors;
import dev.canonid.spi.AliasKey;
import dev.canonid.spi.Lookups;
import dev.canonid.spi.RowReader.Slot;
import dev.canonid.spi.StoredRules;
import dev.canonid.spi.TenureRow;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/**
 * The reads on the path of every message: one statement for a hit, the single ones in plain JDBC.
 */
class JdbcLookups implements Lookups {
  static final String RULES = "select revision, properties from ${schema}.rule_set where id = 1";

  /** Well above a look-up's time, and far below the limit that ends a stuck one. */
  private static final Duration PATIENCE = Duration.ofMillis(50);

  private static final String FOUND = "where t.survivor_id is not null";

  /** Statements that are rendered once for a schema. */
  private record Sql(
      NumberedSql holder,
      NumberedSql translate,
      NumberedSql survivor,
      NumberedSql ownPrimary,
      NumberedSql primary,
      NumberedSql rules,
      String holders,
      String translations,
      String survivors,
      String primaries) {
    static Sql of(Schema schema, RowSets sets) {
      Function<String, NumberedSql> single = query -> NumberedSql.of(schema.render(query));
      String hasKey =
          "where f.entity_type = ?1 and f.system_name = ?2 and f.match_key = ?3 and f.live = true";
      return new Sql(
          single.apply("select f.survivor_id, f.external_id from ${schema}.alias f " + hasKey),
          single.apply(
              "select f.survivor_id, f.external_id, t.external_id from ${schema}.alias f"
                  + sets.probePrimary("f.survivor_id", "?4")
                  + hasKey),
          single.apply("select survivor_id from ${schema}.entity where id = ?1 and not erased"),
          single.apply("select t.entity_type, t.external_id from " + sets.fromPrimary("?1", "?2")),
          single.apply(
              "select t.survivor_id, t.entity_type, t.external_id from ${schema}.entity e"
                  + sets.probePrimary("e.survivor_id", "?2")
                  + FOUND
                  + " and e.id = ?1"),
          single.apply(RULES),
          "select t.survivor_id, t.external_id, given.n from "
              + sets.numbered(AliasTable.KEYS)
              + sets.probe("alias", "t", AliasTable.KEYS.matching("t") + " and t.live = true")
              + FOUND,
          "select f.survivor_id, f.external_id, t.external_id, given.n from "
              + sets.numbered(AliasTable.KEYS)
              + sets.probe("alias", "f", AliasTable.KEYS.matching("f") + " and f.live = true")
              + sets.probePrimary("f.survivor_id", ":target")
              + FOUND,
          "select t.survivor_id, given.n from "
              + sets.numbered(Columns.IDS)
              + sets.probe("entity", "t", "t.id = given.wanted and not t.erased")
              + FOUND,
          "select t.survivor_id, t.entity_type, t.external_id, given.n from "
              + sets.numbered(AliasTable.SLOTS)
              + sets.probe("entity", "e", "e.id = given.survivor_id")
              + sets.probePrimary("e.survivor_id", "given.system_name")
              + FOUND);
    }
  }

  /** What all views of one map share. They run on the pool, whatever transaction a caller is in. */
  private record Combiners(
      LookupCombiner<AliasKey, Holder> holders, LookupCombiner<Slot, EntityIdentity> primaries) {}

  private interface KeyedReading<K, T> {
    T read(ResultSet row, K key) throws SQLException;
  }

  private final Database database;
  private final Sql sql;

  private final RowSets sets;
  private final ColumnCodec codec;
  private final @Nullable Combiners combiners;

  JdbcLookups(Database database) {
    this(database, Sql.of(database.schema(), database.dialect().sets()), null);
  }

  JdbcLookups(JdbcLookups same) {
    this(same.database, same.sql, same.combiners);
  }

  private JdbcLookups(Database database, Sql sql, @Nullable Combiners combiners) {
    this.combiners = combiners;
    this.database = database;
    this.sql = sql;

    this.sets = database.dialect().sets();
    this.codec = database.dialect().codec();
  }

  JdbcLookups on(Database view) {
    return new JdbcLookups(view, sql, combiners);
  }

  JdbcLookups combining() {
    JdbcLookups pool = new JdbcLookups(database.detached(), sql, null);
    return new JdbcLookups(
        database,
        sql,
        new Combiners(
            new LookupCombiner<>(pool::holder, keys -> pool.holders(keys, true), PATIENCE),
            new LookupCombiner<>(
                slot -> pool.primary(slot.survivor(), slot.system()),
                slots -> pool.primaries(slots, true),
                PATIENCE)));
  }

  @Override
  public Optional<Holder> holder(AliasKey key) {
    if (combiners != null && database.mayShareAnswers()) {
      return combiners.holders().get(key);
    }
    return one(
        sql.holder(),
        row -> readHolder(row, key),
        key.type().value(),
        key.system().value(),
        key.key());
  }

  @Override
  public Map<AliasKey, Holder> holders(Collection<AliasKey> keys) {
    return holders(keys, false);
  }

  private Map<AliasKey, Holder> holders(Collection<AliasKey> keys, boolean prompt) {
    return many(sql.holders(), Map.of(), AliasTable.KEYS, keys, prompt, this::readHolder);
  }

  @Override
  public Optional<Translation> translate(AliasKey from, SystemName to) {
    BoundSql.Reader<Optional<Translation>> reading =
        row -> {
          Holder holder = readHolder(row, from);
          return Optional.ofNullable(row.getString(3))
              .map(target -> new Translation(holder, ExternalId.of(target)));
        };
    return one(
            sql.translate(),
            reading,
            from.type().value(),
            from.system().value(),
            from.key(),
            to.value())
        .flatMap(found -> found);
  }

  @Override
  public Map<AliasKey, Translation> translations(Collection<AliasKey> from, SystemName to) {
    return many(
        sql.translations(),
        Map.of("target", to.value()),
        AliasTable.KEYS,
        from,
        false,
        (row, key) -> new Translation(readHolder(row, key), ExternalId.of(row.getString(3))));
  }

  @Override
  public Optional<CanonicalId> survivor(CanonicalId id) {
    return one(sql.survivor(), this::readSurvivor, id.value());
  }

  @Override
  public Map<CanonicalId, CanonicalId> survivors(Collection<CanonicalId> ids) {
    return many(sql.survivors(), Map.of(), Columns.IDS, ids, false, (row, id) -> readSurvivor(row));
  }

  @Override
  public Optional<EntityIdentity> primary(CanonicalId id, SystemName system) {
    if (combiners != null && database.mayShareAnswers()) {
      return combiners.primaries().get(new Slot(id, system));
    }
    // Most IDs are survivors, and need no probe of the entity.
    BoundSql.Reader<EntityIdentity> own =
        row ->
            new EntityIdentity(
                id, EntityType.of(row.getString(1)), system, ExternalId.of(row.getString(2)));
    return one(sql.ownPrimary(), own, id.value(), system.value())
        .or(() -> one(sql.primary(), row -> readPrimary(row, system), id.value(), system.value()));
  }

  @Override
  public Map<CanonicalId, EntityIdentity> primaries(
      Collection<CanonicalId> ids, SystemName system) {
    Map<CanonicalId, EntityIdentity> found = new HashMap<>(ids.size() * 2);
    primaries(ids.stream().map(id -> new Slot(id, system)).toList(), false)
        .forEach((slot, primary) -> found.put(slot.survivor(), primary));
    return found;
  }

  private Map<Slot, EntityIdentity> primaries(List<Slot> slots, boolean prompt) {
    return many(
        sql.primaries(),
        Map.of(),
        AliasTable.SLOTS,
        slots,
        prompt,
        (row, slot) -> readPrimary(row, slot.system()));
  }

  @Override
  public List<TenureRow> liveTenures(CanonicalId id) {
    return database.read(
        handle ->
            handle
                .createQuery(
                    AliasTable.SELECT
                        + """
            where survivor_id = (select survivor_id from ${schema}.entity where id = :id) and live = true
            """)
                .bind("id", id)
                .map(AliasTable.mapper(codec))
                .list());
  }

  @Override
  public StoredRules rules() {
    return one(sql.rules(), row -> readRules(row, codec))
        .orElseThrow(() -> SqlErrors.unusable("Table rule_set has lost its one row."));
  }

  static StoredRules readRules(ResultSet row, ColumnCodec codec) throws SQLException {
    return new StoredRules(codec.uuid(row, 1), row.getString(2));
  }

  private CanonicalId readSurvivor(ResultSet row) throws SQLException {
    return new CanonicalId(codec.uuid(row, 1));
  }

  /** Shares the key's text where the spelling is the same, which makes a cached answer smaller. */
  private Holder readHolder(ResultSet row, AliasKey key) throws SQLException {
    String spelling = row.getString(2);
    return new Holder(readSurvivor(row), spelling.equals(key.key()) ? key.key() : spelling);
  }

  private EntityIdentity readPrimary(ResultSet row, SystemName system) throws SQLException {
    return new EntityIdentity(
        readSurvivor(row),
        EntityType.of(row.getString(2)),
        system,
        ExternalId.of(row.getString(3)));
  }

  private <T> Optional<T> one(NumberedSql query, BoundSql.Reader<T> reading, Object... arguments) {
    return database.readDirectly(
        connection -> query.bind(arguments).first(connection::prepareStatement, codec, reading));
  }

  /**
   * Each row names its key by number, which is cheaper to send and to read than the key.
   *
   * @param arguments the query's named parameters other than the keys
   * @param prompt whether it stands for single look-ups, and so has their time limit
   */
  private <K, T> Map<K, T> many(
      String query,
      Map<String, String> arguments,
      Columns<? super K> columns,
      Collection<K> keys,
      boolean prompt,
      KeyedReading<K, T> reading) {
    Map<K, T> found = new HashMap<>(keys.size() * 2);
    for (List<K> chunk : columns.chunks(keys)) {
      Function<Handle, Map<K, T>> read =
          handle ->
              sets.bind(handle.createQuery(query).bindMap(arguments), columns, chunk)
                  .scanResultSet(
                      (results, context) -> {
                        try (context;
                            ResultSet rows = results.get()) {
                          int number = rows.findColumn("n");
                          while (rows.next()) {
                            K key = chunk.get(rows.getInt(number) - 1);
                            found.put(key, reading.read(rows, key));
                          }
                          return found;
                        }
                      });
      if (prompt) {
        database.readPromptly(read);
      } else {
        database.read(read);
      }
    }
    return found;
  }
}
