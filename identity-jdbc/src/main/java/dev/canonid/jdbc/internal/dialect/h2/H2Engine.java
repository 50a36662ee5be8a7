package dev.canonid.jdbc.internal.dialect.h2;

import static java.util.Comparator.comparingInt;

import java.sql.Connection;
import java.sql.Driver;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.h2.engine.SessionLocal;
import org.h2.jdbc.JdbcConnection;
import org.h2.message.DbException;
import org.h2.mvstore.FileStore;
import org.h2.mvstore.MVStore;

/**
 * The storage engine under a connection to an H2 file, for the upkeep that H2 has no SQL for. Only
 * H2's public methods are called, and only those that 2.3, 2.4 and 2.5 share.
 */
record H2Engine(org.h2.engine.Database database) {
  /** Those methods are no stable API, so the file of any other version is left to H2. */
  static final boolean KNOWN_VERSION = isKnown(new org.h2.Driver());

  /** Work for which every other connection stands still. */
  interface Alone<T> {
    T run() throws SQLException;
  }

  /** Empty unless this process has the file open, and may write to it. */
  static Optional<H2Engine> under(Connection connection) throws SQLException {
    if (!KNOWN_VERSION
        || !connection.isWrapperFor(JdbcConnection.class)
        || !(connection.unwrap(JdbcConnection.class).getSession()
            instanceof SessionLocal session)) {
      return Optional.empty();
    }
    try {
      return Optional.of(session.getDatabase())
          .filter(database -> database.isPersistent() && !database.isReadOnly())
          .map(H2Engine::new);
    } catch (DbException closed) {
      // The connection's next statement says so too, in a way that its pool hears.
      return Optional.empty();
    }
  }

  private static boolean isKnown(Driver h2) {
    return h2.getMajorVersion() == 2 && h2.getMinorVersion() >= 3 && h2.getMinorVersion() <= 5;
  }

  MVStore store() {
    return database().getStore().getMvStore();
  }

  FileStore<?> file() {
    return store().getFileStore();
  }

  List<SessionLocal> sessions() {
    return Stream.of(database().getSessions(false))
        .sorted(comparingInt(SessionLocal::getId))
        .toList();
  }

  /** Waits for the statements that are running, and lets no other begin until the work ends. */
  <T> T alone(Alone<T> work) throws SQLException {
    while (true) {
      List<SessionLocal> sessions = sessions();
      sessions.forEach(SessionLocal::lock);
      try {
        // H2 makes new sessions under this monitor.
        synchronized (database()) {
          if (sessions.containsAll(sessions())) {
            return work.run();
          }
        }
      } finally {
        sessions.forEach(SessionLocal::unlock);
      }
    }
  }
}
