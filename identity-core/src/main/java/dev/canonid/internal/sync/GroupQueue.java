package dev.canonid.internal.sync;

import dev.canonid.internal.engine.EngineContext;
import dev.canonid.internal.engine.RestartException;
import dev.canonid.internal.load.BulkLoad;
import dev.canonid.internal.shortcuts.WriterShortcuts;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The entities that may have to change, in groups: those that trade IDs, directly or through
 * others, are one group, and no transaction divides a group.
 */
final class GroupQueue implements AutoCloseable {
  private record Item(EntityRef group, EntityDiff diff) {
    void pack(SortableBytes out) {
      group.pack(out);
      diff.pack(out);
    }

    static Item unpack(SortableBytes in) {
      return new Item(EntityRef.unpack(in), EntityDiff.unpack(in));
    }
  }

  private final EngineContext context;
  private final SyncRequest request;
  private final ExternalSorter<Item> items = new ExternalSorter<>(Item::pack, Item::unpack);

  GroupQueue(EngineContext context, SyncRequest request) {
    this.context = context;
    this.request = request;
  }

  void add(EntityRef group, EntityDiff diff) {
    items.add(new Item(group, diff));
  }

  /**
   * Updates each group, a batch of them to a transaction.
   *
   * @param store false to find out what would happen, and store nothing
   */
  void update(boolean store, Consumer<GroupResult> sink) {
    Pass pass = new Pass(store, sink);
    items.forEach(pass::next);
    pass.flush();
  }

  @Override
  public void close() {
    items.close();
  }

  /** As in a load, each lost race halves the batch, and each commit doubles it again. */
  private final class Pass {
    private final boolean store;
    private final Consumer<GroupResult> sink;
    private final List<List<EntityDiff>> open = new ArrayList<>();
    private @Nullable EntityRef group;
    private int entities;
    private int weight;
    private int size = request.load().batchSize();

    Pass(boolean store, Consumer<GroupResult> sink) {
      this.store = store;
      this.sink = sink;
    }

    void next(Item item) {
      if (!item.group().equals(group)) {
        if (entities >= request.load().batchSize() || weight >= BulkLoad.MAX_BATCH_CELLS) {
          flush();
        }
        group = item.group();
        open.add(new ArrayList<>());
      }
      open.get(open.size() - 1).add(item.diff());
      entities++;
      weight += item.diff().weight();
    }

    void flush() {
      while (!open.isEmpty()) {
        List<GroupResult> results = updateSome();
        open.subList(0, results.size()).clear();
        size = Math.min(2 * size, request.load().batchSize());
        results.forEach(sink);
      }
      entities = 0;
      weight = 0;
    }

    private List<GroupResult> updateSome() {
      AtomicInteger attempts = new AtomicInteger();
      return context.write(
          draft -> {
            if (attempts.incrementAndGet() > 1) {
              size = Math.max(1, Math.min(size, open.size()) / 2);
            }
            List<List<EntityDiff>> groups = open.subList(0, Math.min(size, open.size()));
            if (groups.size() > 1) {
              WriterShortcuts.of(draft.store()).restartRatherThanWait(RestartException::new);
            }
            List<GroupResult> results = new LockedBatch(draft, request).update(groups);
            if (!store) {
              draft.discard();
            }
            return results;
          });
    }
  }
}
