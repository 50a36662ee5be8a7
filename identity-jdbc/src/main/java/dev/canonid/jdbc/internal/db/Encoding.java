package dev.canonid.jdbc.internal.db;

import dev.canonid.jdbc.internal.dialect.Codec;
import dev.canonid.spi.AliasKey;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.statement.UnableToExecuteStatementException;

/**
 * Finds out which text a database gives back as it was written. Thread-safe.
 *
 * <p>An encoding other than Unicode lacks some characters, and may store two of them as one. Java's
 * tables differ from the server's in just those cases, so the server is asked. ASCII needs no
 * question, and a Unicode database gets only one.
 */
public final class Encoding {
  /** No encoding but Unicode has all of these. */
  private static final String SAMPLE = "Łשก한😀";

  private static final String DATA_EXCEPTION = "22";

  private final Set<Integer> keptCharacters = ConcurrentHashMap.newKeySet();
  private final Set<Integer> lostCharacters = ConcurrentHashMap.newKeySet();
  private final String echoQuery;
  private volatile boolean sampled;
  private volatile boolean keepsEverything;

  Encoding(Codec codec) {
    this.echoQuery = codec.echo();
  }

  /** Whether the text is known to be kept, without asking. */
  public boolean surelyKeeps(String text) {
    return keepsEverything
        || isAscii(text)
        || text.codePoints().allMatch(c -> c < 0x80 || keptCharacters.contains(c));
  }

  /** Asks if it must, and leaves a transaction that is open on the connection usable. */
  public boolean keeps(Connection connection, String text) throws SQLException {
    if (!sampled && !isAscii(text)) {
      keepsEverything = comesBack(connection, SAMPLE);
      sampled = true;
    }
    if (surelyKeeps(text)) {
      return true;
    }
    if (!comesBack(connection, text)) {
      return false;
    }
    // EUC_JIS_2004 has some combining marks only together with certain letters.
    text.codePoints()
        .filter(c -> Character.getType(c) != Character.NON_SPACING_MARK)
        .forEach(keptCharacters::add);
    return true;
  }

  public boolean keeps(Handle handle, String text) {
    try {
      return keeps(handle.getConnection(), text);
    } catch (SQLException e) {
      throw new UnableToExecuteStatementException(e, null);
    }
  }

  public boolean keeps(Handle handle, AliasKey key) {
    return keeps(handle, key.type().value())
        && keeps(handle, key.system().value())
        && keeps(handle, key.key());
  }

  /**
   * Returns text that is only there to be read, with a question mark for each character that would
   * be lost.
   */
  public String legible(Connection connection, String text) throws SQLException {
    if (keeps(connection, text)) {
      return text;
    }
    StringBuilder legible = new StringBuilder();
    for (int c : text.codePoints().toArray()) {
      if (!lostCharacters.contains(c) && keeps(connection, Character.toString(c))) {
        legible.appendCodePoint(c);
      } else {
        lostCharacters.add(c);
        legible.append('?');
      }
    }
    return legible.toString();
  }

  public String legible(Handle handle, String text) {
    try {
      return legible(handle.getConnection(), text);
    } catch (SQLException e) {
      throw new UnableToExecuteStatementException(e, null);
    }
  }

  private static boolean isAscii(String text) {
    for (int i = 0; i < text.length(); i++) {
      if (text.charAt(i) >= 0x80) {
        return false;
      }
    }
    return true;
  }

  private boolean comesBack(Connection connection, String text) throws SQLException {
    Savepoint savepoint = connection.getAutoCommit() ? null : connection.setSavepoint();
    boolean same;
    try (PreparedStatement echo = connection.prepareStatement(echoQuery)) {
      echo.setString(1, text);
      try (ResultSet row = echo.executeQuery()) {
        same = row.next() && text.equals(row.getString(1));
      }
    } catch (SQLException e) {
      if (!String.valueOf(e.getSQLState()).startsWith(DATA_EXCEPTION)) {
        throw e;
      }
      if (savepoint != null) {
        connection.rollback(savepoint);
      }
      same = false;
    }
    if (savepoint != null) {
      connection.releaseSavepoint(savepoint);
    }
    return same;
  }
}
