package dev.canonid.jdbc.internal.work;

import dev.canonid.jdbc.internal.dialect.Dialect;

/**
 * The kit's SQL that differs by database.
 *
 * @param now the database's time, in a form that an index can be searched by
 * @param later that time plus a parameter in milliseconds
 * @param ifAbsent ends an insert; H2 has no such clause, and reports a duplicate key instead
 * @param skipsBeforeLimit whether a query with a limit passes over locked rows and still fills it
 */
public record WorkSql(
    String now, String later, String nextTurn, String ifAbsent, boolean skipsBeforeLimit) {

  private static final WorkSql POSTGRESQL =
      new WorkSql(
          "statement_timestamp()",
          "statement_timestamp() + cast(? as bigint) * interval '1 millisecond'",
          "nextval('${schema}.work_turn')",
          " on conflict do nothing",
          true);
  private static final WorkSql H2 =
      new WorkSql(
          "current_timestamp(6)",
          "dateadd(millisecond, cast(? as bigint), current_timestamp(6))",
          "next value for ${schema}.work_turn",
          "",
          false);

  /** A lower bound for times. Without one, H2 walks through the nulls at the start of an index. */
  public static final String EVER = "timestamp with time zone '1970-01-01 00:00:00+00'";

  public static WorkSql of(Dialect dialect) {
    return dialect.name().equals("h2") ? H2 : POSTGRESQL;
  }

  /** The select list that {@link Row} reads, from table {@code w}. */
  public String row() {
    return "w.*, " + now + " as read_at";
  }

  /** Like {@link #row}, with nulls for the columns that may be large. */
  public String rowWithoutData() {
    return """
        id, kind, work_key, entity_id, state, token, attempts, in_doubt, erased, turn, reference,
        created_at, due_at, expires_at, wait_type, wait_system, wait_entity, wait_id, wait_key,
        last_error, cast(null as bytea) as payload, cast(null as bytea) as progress,
        """
        + now
        + " as read_at";
  }
}
