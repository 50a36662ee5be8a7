package dev.canonid.spring;

import dev.canonid.jdbc.JdbcIdentities;
import dev.canonid.jdbc.work.WorkHandler;
import dev.canonid.jdbc.work.Worker;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.context.SmartLifecycle;

/**
 * Runs a worker while the context runs. It is in the last phase, so handlers find every other bean
 * started, and the pool is still open when their last results are saved. Thread-safe.
 */
final class WorkerLifecycle implements SmartLifecycle {
  private static final Logger LOG = LoggerFactory.getLogger(WorkerLifecycle.class);

  private final ObjectProvider<JdbcIdentities> map;
  private final ObjectProvider<WorkHandler> handlers;
  private final ObjectProvider<Collection<WorkHandler>> groups;
  private final CanonidProperties.Worker settings;
  private volatile @Nullable Worker worker;

  WorkerLifecycle(
      ObjectProvider<JdbcIdentities> map,
      ObjectProvider<WorkHandler> handlers,
      ObjectProvider<Collection<WorkHandler>> groups,
      CanonidProperties.Worker settings) {
    this.map = map;
    this.handlers = handlers;
    this.groups = groups;
    this.settings = settings;
  }

  /** Builds a new worker each time, since a closed one cannot start. With nothing to do, none. */
  @Override
  public synchronized void start() {
    List<WorkHandler> all =
        Stream.concat(handlers.orderedStream(), groups.orderedStream().flatMap(Collection::stream))
            .distinct()
            .toList();
    if (worker != null || (all.isEmpty() && settings.purgeOlderThan() == null)) {
      return;
    }
    Worker.Builder builder =
        Worker.builder(map.getObject())
            .threads(settings.threads())
            .timeLimit(settings.timeLimit())
            .pollInterval(settings.pollInterval());
    Optional.ofNullable(settings.lease()).ifPresent(builder::lease);
    Optional.ofNullable(settings.purgeOlderThan()).ifPresent(builder::purgeOlderThan);
    all.forEach(builder::handle);
    worker = builder.build().start();
  }

  @Override
  public synchronized void stop() {
    Worker stopping = worker;
    if (stopping == null) {
      return;
    }
    worker = null;
    LOG.info("Stopping the worker. Running attempts have {} to end", settings.shutdownTimeout());
    if (!stopping.close(settings.shutdownTimeout())) {
      LOG.warn("The worker left attempts unrecorded. They are taken up when their leases end");
    }
  }

  @Override
  public boolean isRunning() {
    return worker != null;
  }
}
