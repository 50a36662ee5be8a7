package dev.canonid.jdbc.internal.dialect.postgresql;

import dev.canonid.ExternalId;
import dev.canonid.StoreException;
import dev.canonid.internal.shortcuts.OptimisticAliasWrite;
import dev.canonid.jdbc.internal.dialect.BoundSql;
import dev.canonid.jdbc.internal.dialect.FormatVersion;
import dev.canonid.jdbc.internal.dialect.MapWrites.Transactor;
import dev.canonid.jdbc.internal.dialect.NativeCodec;
import dev.canonid.jdbc.internal.dialect.RowSets.Preparer;
import dev.canonid.jdbc.internal.dialect.Schema;
import dev.canonid.jdbc.internal.store.JournalTable;
import dev.canonid.spi.Batch;
import dev.canonid.spi.JournalRow;
import dev.canonid.spi.SuppressionCheck;
import dev.canonid.spi.TenureRow;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The writes that the engine plans without reading. Each is one statement that checks the plan
 * against its snapshot, and does nothing if the plan does not fit.
 *
 * <p>A rival may still commit between that check and a lock. A statement that has by then locked or
 * written a row fails on purpose, since only a rollback lets go of it. Plain SQL cannot raise an
 * error, so it casts a message to a UUID.
 *
 * <p>Where there may be suppressions, they are checked again once the alias is in, because the
 * insert may have waited for the erasure that suppressed it. Elsewhere only a caller's snapshot
 * needs a second check. A change of matching or of the suppression key waits for the statement's
 * table lock, which it has taken before it reads the rules.
 */
final class PostgresOptimisticWrites {
  private static final String INVALID_TEXT = "22P02";

  /**
   * No rival knows the new ID, so the alias can go in first, and a lost race leaves nothing to
   * undo. ON CONFLICT alone would wait for whoever is changing the row of a known alias.
   */
  private static final String CREATE =
      """
      with added as (
        insert into ${schema}.alias (id, holder_id, survivor_id, entity_type, system_name, match_key,
                                     external_id, started_at, is_primary, live)
        select id, entity_id, entity_id, entity_type, system_name, match_key, external_id, at, true, true
        from (values (?::uuid, ?::uuid, ?, ?, ?, ?, ?::timestamptz))
          given (id, entity_id, entity_type, system_name, match_key, external_id, at)
        where ${planHolds}
          and %s
        on conflict (system_name, match_key, entity_type, live) do nothing
        returning holder_id, entity_type, started_at
      ), entity as (
        insert into ${schema}.entity (id, entity_type, survivor_id, created_at,
                                      erased, version, alias_count, member_count)
        select holder_id, entity_type, holder_id, started_at, false, 1, 1, 1 from added
      )
      insert into ${schema}.journal (entity_id, changed_at, kind, actor, reason, effects)
      select case when %s then holder_id else cast('Canonid met a rival, and plans again for ' || holder_id as uuid) end,
             started_at, 'CREATED', ?, ?, ? from added
      """;

  /**
   * The entity's row is inserted or locked before the alias goes in, as in every other write. Any
   * write that it had to wait for has raised the version, and is stamped later than this tenure.
   */
  private static final String ATTACH =
      """
      with fitting as (
        select given.*, seen.version
        from (values (?::uuid, ?::uuid, ?, ?, ?, ?, ?::timestamptz))
          given (id, entity_id, entity_type, system_name, match_key, external_id, at)
        left join ${schema}.entity seen on seen.id = given.entity_id
        where ${planHolds}
          and %s
          and case when seen.id is null then ? else
            seen.survivor_id = seen.id and not seen.erased and seen.entity_type = given.entity_type
            and seen.alias_count < ? and not exists (select 1 from ${primary} offset 0)
          end
      ), raised as (
        insert into ${schema}.entity as e (id, entity_type, survivor_id, created_at,
                                           erased, version, alias_count, member_count)
        select entity_id, entity_type, entity_id, at, false, 1, 1, 1 from fitting
        on conflict (id) do update set version = e.version + 1, alias_count = e.alias_count + 1
        where e.version = (select version from fitting) and e.survivor_id = e.id and not e.erased
        returning version = 1 as is_new
      ), added as (
        insert into ${schema}.alias (id, holder_id, survivor_id, entity_type, system_name, match_key,
                                     external_id, started_at, is_primary, live)
        select id, entity_id, entity_id, entity_type, system_name, match_key, external_id, at, true, true
        from fitting, raised
        on conflict (system_name, match_key, entity_type, live) do nothing
        returning holder_id
      )
      insert into ${schema}.journal (entity_id, changed_at, kind, actor, reason, effects)
      select coalesce((select case when %s then holder_id end from added),
                      cast('Canonid met a rival, and plans again for ' || entity_id as uuid)),
             at, case when is_new then 'CREATED' else 'ALIASED' end, ?, ?, case when is_new then ? else ? end
      from fitting left join raised on true
      """;

  /** Every write raises the version, so if that is as it was seen, then so is the alias. */
  private static final String LOCK_HOLDER =
      """
      select alias.external_id,
             case when locked.version <> seen.version
               then cast('Canonid met a rival, and plans again for ' || seen.id as uuid) end
      from (values (?::uuid, ?, ?, ?)) given (entity_id, entity_type, system_name, match_key)
      join ${schema}.alias on %s and alias.survivor_id = given.entity_id
      join ${schema}.entity seen on seen.id = given.entity_id and seen.survivor_id = seen.id
      cross join lateral (
        select version from ${schema}.entity where id = seen.id and id = alias.survivor_id for update) locked
      where ${planHolds}
      """;

  private static final String HAS_KEY =
      "alias.entity_type = given.entity_type and alias.system_name = given.system_name and alias.match_key = given.match_key and alias.live = true";

  private static final String NOT_HELD =
      "not exists (select 1 from ${schema}.alias where " + HAS_KEY + " offset 0)";

  /**
   * Keeps an ID that is known to be suppressed out of the table's pages and the server's log. At
   * SERIALIZABLE that read would set all writers against each other, through the rows that {@code
   * may_commit} inserts and takes back.
   */
  private static final String NOT_SUPPRESSED =
      """
      not exists (select 1 from ${schema}.suppression
                  where digest = cast(? as uuid) and current_setting('transaction_isolation') <> 'serializable')""";

  private static final String SNAPSHOT_HAS_LATEST_RULES =
      "current_setting('transaction_isolation') = 'read committed' or ${schema}.may_commit(?, '{}', '{}', '{}')";

  private static final String PLAN_HOLDS =
      "exists (select 1 from ${schema}.rule_set where id = 1 and revision = ?) and "
          + FormatVersion.IS_KNOWN;

  /** A statement for a batch whose suppression check is empty, and for any other. */
  private record Insert(String plain, String checking) {
    static Insert of(Schema schema, String template) {
      return new Insert(
          render(schema, template.formatted(NOT_HELD, SNAPSHOT_HAS_LATEST_RULES)),
          render(
              schema,
              template.formatted(
                  NOT_HELD + " and " + NOT_SUPPRESSED, PostgresLatestCommitChecks.MAY_COMMIT)));
    }
  }

  private final Insert create;
  private final Insert attach;
  private final String lockHolder;

  PostgresOptimisticWrites(Schema schema) {
    create = Insert.of(schema, CREATE);
    String primary = new PostgresRowSets().fromPrimary("seen.id", "given.system_name");
    attach = Insert.of(schema, ATTACH.replace("${primary}", primary));
    lockHolder = render(schema, LOCK_HOLDER.formatted(HAS_KEY));
  }

  private static String render(Schema schema, String sql) {
    return schema.render(sql.replace("${planHolds}", PLAN_HOLDS));
  }

  boolean create(Transactor transactor, Batch batch) {
    JournalRow entry = batch.journal().get(0);
    try {
      return insert(
          transactor,
          create,
          batch,
          List.of(),
          entry.actor(),
          entry.reason(),
          JournalTable.effects(entry));
    } catch (StoreException e) {
      if (metRival(e)) {
        return false;
      }
      throw e;
    }
  }

  Optional<ExternalId> attach(Transactor transactor, OptimisticAliasWrite plan) {
    JournalRow created = plan.creation().journal().get(0);
    try {
      boolean added =
          insert(
              transactor,
              attach,
              plan.creation(),
              List.of(plan.mayCreate(), plan.cap()),
              created.actor(),
              created.reason(),
              JournalTable.effects(created),
              JournalTable.effects(plan.aliased()));
      return added
          ? Optional.of(plan.tenure().alias().externalId())
          : transactor.writeOneStatement((connection, preparer) -> lockHolder(preparer, plan));
    } catch (StoreException e) {
      // The duplicate is a rival's primary in the same system.
      if (PostgresCommitProtocol.FAILURES.isDuplicateKey(e) || metRival(e)) {
        return Optional.empty();
      }
      throw e;
    }
  }

  private static boolean metRival(StoreException e) {
    return e.getCause() instanceof SQLException cause && INVALID_TEXT.equals(cause.getSQLState());
  }

  /** Binds the tenure and the checks before it, the limits, the check after it, and the entry. */
  private static boolean insert(
      Transactor transactor,
      Insert insert,
      Batch creation,
      List<Object> limits,
      @Nullable Object... entry) {
    TenureRow tenure = creation.newTenures().get(0);
    SuppressionCheck check = creation.suppressionCheck();
    String sql = check.isEmpty() ? insert.plain() : insert.checking();
    List<Object> checkAfter =
        check.isEmpty()
            ? List.of(creation.rulesRevision())
            : PostgresLatestCommitChecks.arguments(creation);
    List<@Nullable Object> values =
        new ArrayList<>(
            List.of(
                tenure.id(),
                tenure.holder(),
                tenure.alias().entityType().value(),
                tenure.system().value(),
                tenure.matchKey(),
                tenure.alias().externalId().value(),
                tenure.start(),
                creation.rulesRevision()));
    if (!check.isEmpty()) {
      values.add(check.digests().isEmpty() ? null : check.digests().get(0));
    }
    values.addAll(limits);
    values.addAll(checkAfter);
    values.addAll(Arrays.asList(entry));
    return transactor.writeOneStatement(
        (connection, preparer) ->
            new BoundSql(sql, values).update(preparer, NativeCodec.INSTANCE) == 1);
  }

  private Optional<ExternalId> lockHolder(Preparer preparer, OptimisticAliasWrite plan)
      throws SQLException {
    TenureRow tenure = plan.tenure();
    List<Object> values =
        List.of(
            tenure.holder(),
            tenure.alias().entityType().value(),
            tenure.system().value(),
            tenure.matchKey(),
            plan.creation().rulesRevision());
    return new BoundSql(lockHolder, values)
        .first(preparer, NativeCodec.INSTANCE, held -> ExternalId.of(held.getString(1)));
  }
}
