package dev.canonid.jdbc.soak;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.canonid.CanonicalId;
import dev.canonid.StoreException;
import dev.canonid.jdbc.JdbcIdentities;
import dev.canonid.jdbc.internal.DatabaseAccess;
import dev.canonid.jdbc.internal.SqlWork;
import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.locks.LockSupport;

/**
 * A process under the soak. It writes without pause, repeats what fails, and prints a line for each
 * write once that has returned.
 */
final class Node {
  private static final int WRITERS = 2;

  /** Every node merges the same customers at about the same time, to contend for their locks. */
  private static final Duration SHARED_GROUP_LIFE = Duration.ofSeconds(2);

  private static final int SHARED_GROUP_SIZE = 12;

  private final String name;
  private final String url;
  private final JdbcIdentities identities;
  private final Messages messages;
  private volatile boolean writing = true;

  private Node(String name, String url) {
    this.name = name;
    this.url = url;
    this.identities = persistently(() -> JdbcIdentities.open(url));
    this.messages = new Messages(identities);
  }

  /** Takes its name and a JDBC URL, and finishes its work when a line comes on standard input. */
  public static void main(String[] args) throws Exception {
    Thread.setDefaultUncaughtExceptionHandler(
        (thread, e) -> {
          e.printStackTrace();
          System.out.println("failed " + e);
          Runtime.getRuntime().halt(1);
        });
    new Node(args[0], args[1]).run();
    // Input ends if the soak dies, and nothing may outlive it.
    Runtime.getRuntime().halt(0);
  }

  private void run() throws Exception {
    List<Thread> writers = new ArrayList<>();
    for (int n = 0; n < WRITERS; n++) {
      String writer = name + "w" + n;
      writers.add(new Thread(() -> write(writer)));
    }
    writers.forEach(Thread::start);
    messages.startWorker();
    BufferedReader input = new BufferedReader(new InputStreamReader(System.in, UTF_8));
    while (input.readLine() != null) {
      writing = false;
      for (Thread writer : writers) {
        writer.join();
      }
      messages.awaitDelivery();
      System.out.println("finished");
    }
  }

  private void write(String writer) {
    for (int n = 0; writing; n++) {
      String storyName = writer + "s" + n;
      Story story = new Story(storyName);
      for (int next = 1; next <= Story.STEPS; next++) {
        int step = next;
        CanonicalId id =
            persistently(
                () ->
                    step == Story.ANNOUNCED_STEP
                        ? announce(story, storyName)
                        : story.write(step, identities));
        System.out.println("wrote " + storyName + " " + step + " " + id);
      }
      mergeShared();
    }
  }

  private CanonicalId announce(Story story, String storyName) throws SQLException {
    SqlWork<CanonicalId> writes =
        connection -> {
          CanonicalId id = story.write(Story.ANNOUNCED_STEP, identities.on(connection));
          messages.send(connection, storyName);
          return id;
        };
    if (url.startsWith("jdbc:h2:")) {
      // A connection from elsewhere would not take its turn, and a kill could tear its transaction.
      return DatabaseAccess.of(identities).writeDirectly(writes);
    }
    try (Connection connection = DriverManager.getConnection(url)) {
      connection.setAutoCommit(false);
      CanonicalId id = writes.apply(connection);
      connection.commit();
      return id;
    }
  }

  private void mergeShared() {
    long group = System.currentTimeMillis() / SHARED_GROUP_LIFE.toMillis();
    CanonicalId one = registerShared(group);
    CanonicalId other = registerShared(group);
    persistently(() -> identities.merge(one, other));
    System.out.println("merged " + one + " " + other);
  }

  private CanonicalId registerShared(long group) {
    String customer = group + "-" + ThreadLocalRandom.current().nextInt(SHARED_GROUP_SIZE);
    CanonicalId id = persistently(() -> identities.register(Ledger.customer(customer)));
    System.out.println("registered " + customer + " " + id);
    return id;
  }

  /** Repeats what the library says may be repeated. Any other error of its own fails the soak. */
  static <T> T persistently(Callable<T> call) {
    while (true) {
      try {
        return call.call();
      } catch (Exception e) {
        if (!(e instanceof SQLException || (e instanceof StoreException s && s.isRetryable()))) {
          throw new IllegalStateException(e);
        }
        System.out.println("repeating");
        LockSupport.parkNanos(Duration.ofMillis(20).toNanos());
      }
    }
  }
}
