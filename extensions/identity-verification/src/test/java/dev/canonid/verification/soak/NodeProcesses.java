package dev.canonid.verification.soak;

import static dev.canonid.jdbc.Polling.polling;

import dev.canonid.jdbc.ChildProcess;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.awaitility.core.ConditionTimeoutException;

/** The nodes of a soak, as the one who injects the faults sees them. */
final class NodeProcesses implements AutoCloseable {
  private static final Duration PATIENCE = Duration.ofMinutes(5);
  private static final int LOG_LINES = 60;

  /** One process of a node, from its start until it is killed. */
  private final class NodeProcess {
    final AtomicInteger writes = new AtomicInteger();
    final AtomicInteger interrupts = new AtomicInteger();
    final AtomicLong lastWrite = new AtomicLong();
    final AtomicLong longestPause = new AtomicLong();
    volatile boolean finished;
    final Deque<String> log = new ConcurrentLinkedDeque<>();
    final ChildProcess process;

    NodeProcess() throws IOException {
      Stream<String> named = Stream.concat(Stream.of("n" + ++children), arguments.stream());
      process = new ChildProcess(main, this::hear, named.toArray(String[]::new));
    }

    private void hear(String line) {
      if (ledger.record(line)) {
        long now = System.nanoTime();
        longestPause.accumulateAndGet(now - lastWrite.getAndSet(now), Math::max);
        writes.incrementAndGet();
      } else if (line.equals("interrupted")) {
        interrupts.incrementAndGet();
      } else if (line.equals("finished")) {
        finished = true;
      } else if (!WriteLedger.isNote(line) && log.add(line) && log.size() > LOG_LINES) {
        log.remove();
      }
    }
  }

  private final Class<?> main;
  private final List<String> arguments = new ArrayList<>();
  private final WriteLedger ledger;
  private final List<NodeProcess> nodes = new ArrayList<>();
  private int children;

  NodeProcesses(String url, int size, WriteLedger ledger, WarehouseServer warehouse)
      throws IOException {
    this(SoakNode.class, url, size, ledger, warehouse, List.of());
  }

  /** Starts nodes of a class that takes more arguments than {@link SoakNode} does. */
  NodeProcesses(
      Class<?> main,
      String url,
      int size,
      WriteLedger ledger,
      WarehouseServer warehouse,
      List<String> more)
      throws IOException {
    this.main = main;
    arguments.addAll(List.of(url, String.valueOf(warehouse.client().port())));
    arguments.addAll(more);
    this.ledger = ledger;
    for (int n = 0; n < size; n++) {
      nodes.add(new NodeProcess());
    }
  }

  void killAndRestart(int node) throws IOException {
    requireAlive();
    nodes.get(node).process.close();
    nodes.set(node, new NodeProcess());
  }

  /** Interrupts each thread of the node whose name begins so. */
  void interrupt(int node, String threads) throws InterruptedException {
    NodeProcess child = nodes.get(node);
    int before = child.interrupts.get();
    child.process.tell("interrupt " + threads);
    await("the interrupts", () -> child.interrupts.get() > before);
  }

  void tell(int node, String line) {
    nodes.get(node).process.tell(line);
  }

  /** Has each writing thread rest so long between its sequences. */
  void rest(Duration time) {
    nodes.forEach(node -> node.process.tell("rest " + time));
  }

  ProcessHandle process(int node) {
    return nodes.get(node).process.handle();
  }

  /** Has the nodes stop writing, and waits until their workers have nothing left. */
  void finish() throws InterruptedException {
    nodes.forEach(node -> node.process.tell("finish"));
    await("the workers", () -> nodes.stream().allMatch(node -> node.finished));
  }

  /** Waits until every node has acknowledged so many more writes, which shows that it recovered. */
  void awaitWrites(int more) throws InterruptedException {
    nodes.forEach(node -> node.writes.set(0));
    await("writes", () -> nodes.stream().allMatch(node -> node.writes.get() >= more));
  }

  /** Begins to time the pauses between each node's acknowledged writes. */
  void timePauses() {
    for (NodeProcess node : nodes) {
      node.lastWrite.set(System.nanoTime());
      node.longestPause.set(0);
    }
  }

  /** The longest that any node has since ended. */
  Duration longestPause() {
    return Duration.ofNanos(
        nodes.stream().mapToLong(node -> node.longestPause.get()).max().orElseThrow());
  }

  void await(String what, Callable<Boolean> condition) {
    try {
      polling().atMost(PATIENCE).failFast(this::requireAlive).until(condition);
    } catch (ConditionTimeoutException e) {
      throw failure("gave up waiting for " + what);
    }
  }

  @Override
  public void close() {
    nodes.forEach(node -> node.process.close());
  }

  private void requireAlive() {
    if (!nodes.stream().allMatch(node -> node.process.isAlive())) {
      throw failure("a node ended by itself");
    }
  }

  private AssertionError failure(String message) {
    close();
    return new AssertionError(
        nodes.stream()
            .map(node -> String.join("\n", node.log))
            .collect(Collectors.joining("\n--\n", message + ". The nodes last said:\n", "")));
  }
}
