package dev.canonid.internal.sync;

import dev.canonid.internal.engine.Context;
import dev.canonid.internal.load.Load;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The entities that may have to change, in circles: those that trade IDs, directly or through
 * others, are one circle, and no transaction divides a circle.
 */
final class Agenda implements AutoCloseable {
  private record Item(Owner circle, Dossier dossier) {
    void pack(Packed out) {
      circle.pack(out);
      dossier.pack(out);
    }

    static Item unpack(Packed in) {
      return new Item(Owner.unpack(in), Dossier.unpack(in));
    }
  }

  private final Context context;
  private final Terms terms;
  private final Spool<Item> items = new Spool<>(Item::pack, Item::unpack);

  Agenda(Context context, Terms terms) {
    this.context = context;
    this.terms = terms;
  }

  void add(Owner circle, Dossier dossier) {
    items.add(new Item(circle, dossier));
  }

  /**
   * Settles each circle, a batch of them to a transaction.
   *
   * @param store false to find out what would happen, and store nothing
   */
  void settle(boolean store, Consumer<Outcome> sink) {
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
    private final Consumer<Outcome> sink;
    private final List<List<Dossier>> open = new ArrayList<>();
    private @Nullable Owner circle;
    private int entities;
    private int weight;
    private int size = terms.load().batchSize();

    Pass(boolean store, Consumer<Outcome> sink) {
      this.store = store;
      this.sink = sink;
    }

    void next(Item item) {
      if (!item.circle().equals(circle)) {
        if (entities >= terms.load().batchSize() || weight >= Load.MAX_BATCH_CELLS) {
          flush();
        }
        circle = item.circle();
        open.add(new ArrayList<>());
      }
      open.get(open.size() - 1).add(item.dossier());
      entities++;
      weight += item.dossier().weight();
    }

    void flush() {
      while (!open.isEmpty()) {
        List<Outcome> outcomes = settleSome();
        open.subList(0, outcomes.size()).clear();
        size = Math.min(2 * size, terms.load().batchSize());
        outcomes.forEach(sink);
      }
      entities = 0;
      weight = 0;
    }

    private List<Outcome> settleSome() {
      AtomicInteger attempts = new AtomicInteger();
      return context.write(
          draft -> {
            if (attempts.incrementAndGet() > 1) {
              size = Math.max(1, Math.min(size, open.size()) / 2);
            }
            List<Outcome> outcomes =
                new LockedBatch(draft, terms).settle(open.subList(0, Math.min(size, open.size())));
            if (!store) {
              draft.discard();
            }
            return outcomes;
          });
    }
  }
}
