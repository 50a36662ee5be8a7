package dev.canonid.jdbc.internal.db;

import java.sql.Connection;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Tells listeners of the writes made through any view of the same open map, so that they need not
 * wait for their next poll. A signal is only a hint: its write may be rolled back, and other
 * processes send none. Thread-safe.
 */
public final class WriteSignals {
  /** The topic of a write to the map's own tables. */
  public static final String MAP = "map";

  /** Called on the writer's thread, so it must be quick. */
  public interface Listener {
    /** Takes the connection whose transaction has yet to commit the write, or null if it has. */
    void written(String topic, @Nullable Connection transaction);
  }

  /** By the object that all views of a database share. An entry goes with its last listener. */
  private static final Map<DataSourceRouting, Set<Listener>> LISTENERS = new ConcurrentHashMap<>();

  private WriteSignals() {}

  public static void add(Database database, Listener listener) {
    LISTENERS.merge(
        database.routing(),
        Set.of(listener),
        (earlier, added) -> {
          Set<Listener> all = new HashSet<>(earlier);
          all.add(listener);
          return all;
        });
  }

  public static void remove(Database database, Listener listener) {
    LISTENERS.computeIfPresent(
        database.routing(),
        (key, earlier) -> {
          Set<Listener> rest = new HashSet<>(earlier);
          rest.remove(listener);
          return rest.isEmpty() ? null : rest;
        });
  }

  /** Signals a write that is under way on the connection. */
  public static void during(Database database, String topic, Connection transaction) {
    send(database, topic, transaction);
  }

  /** Signals a write of this view that has returned, and so has committed or joined the caller. */
  public static void after(Database view, String topic) {
    if (LISTENERS.containsKey(view.routing())) {
      Optional<Connection> callers =
          view.isInCallersTransaction() ? view.readDirectly(Optional::of) : Optional.empty();
      send(view, topic, callers.orElse(null));
    }
  }

  private static void send(Database database, String topic, @Nullable Connection transaction) {
    for (Listener listener : LISTENERS.getOrDefault(database.routing(), Set.of())) {
      listener.written(topic, transaction);
    }
  }
}
