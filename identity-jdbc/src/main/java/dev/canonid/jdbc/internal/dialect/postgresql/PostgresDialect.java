package dev.canonid.jdbc.internal.dialect.postgresql;

import dev.canonid.jdbc.internal.dialect.ColumnCodec;
import dev.canonid.jdbc.internal.dialect.Dialect;
import dev.canonid.jdbc.internal.dialect.LiveAliasRow;
import dev.canonid.jdbc.internal.dialect.MapWrites;
import dev.canonid.jdbc.internal.dialect.NativeCodec;
import dev.canonid.jdbc.internal.dialect.RowSets;
import dev.canonid.jdbc.internal.dialect.Schema;
import dev.canonid.jdbc.internal.dialect.SchemaAdministration;
import dev.canonid.jdbc.internal.dialect.SessionControl;
import dev.canonid.jdbc.internal.dialect.SqlErrorKind;
import dev.canonid.jdbc.internal.store.PortableMapWrites;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.Pattern;
import org.jdbi.v3.core.Handle;

/** PostgreSQL, where any error aborts the transaction. */
public record PostgresDialect() implements Dialect {
  /** Resources short, server stopping, session ended by a time limit. */
  private static final Pattern OUTAGE = Pattern.compile("53...|57P0.|25P0[34]");

  @Override
  public String name() {
    return "postgresql";
  }

  @Override
  public String product() {
    return "PostgreSQL";
  }

  @Override
  public String dataSourceClass() {
    return "org.postgresql.ds.PGSimpleDataSource";
  }

  @Override
  public String driver() {
    return "org.postgresql:postgresql";
  }

  @Override
  public ColumnCodec codec() {
    return NativeCodec.INSTANCE;
  }

  @Override
  public RowSets sets() {
    return new PostgresRowSets();
  }

  @Override
  public MapWrites mapWrites(Schema schema) {
    return new PostgresWrites(
        new PortableMapWrites(this, new PostgresLatestCommitChecks(), new PostgresCopy(schema)),
        schema);
  }

  @Override
  public List<LiveAliasRow> aliasesInRange(Handle handle, UUID first, UUID last, int limit) {
    return PostgresAliasRanges.read(handle, first, last, limit);
  }

  @Override
  public boolean loadsOnTwoConnections() {
    return true;
  }

  @Override
  public String now() {
    return "statement_timestamp()";
  }

  @Override
  public SessionControl sessions() {
    return new PostgresSessions();
  }

  @Override
  public SchemaAdministration administration() {
    return new PostgresAdministration();
  }

  @Override
  public Optional<SqlErrorKind> meaningOf(SQLException e) {
    String state = String.valueOf(e.getSQLState());
    return switch (state) {
      case "40P01" -> Optional.of(SqlErrorKind.CONFLICT);
      case "55P03", "57014" -> Optional.of(SqlErrorKind.TIMEOUT);
      case "23505" -> Optional.of(SqlErrorKind.DUPLICATE_KEY);
      default ->
          OUTAGE.matcher(state).matches() ? Optional.of(SqlErrorKind.OUTAGE) : Optional.empty();
    };
  }
}
