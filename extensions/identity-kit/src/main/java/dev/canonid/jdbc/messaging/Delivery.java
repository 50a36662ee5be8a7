package dev.canonid.jdbc.messaging;

import dev.canonid.CanonicalId;
import dev.canonid.EntityStatus;
import dev.canonid.StoreException;
import dev.canonid.UnknownEntityException;
import dev.canonid.adapter.UnmappedException;
import dev.canonid.jdbc.JdbcIdentities;
import dev.canonid.jdbc.internal.kit.HandlerTransactions;
import dev.canonid.jdbc.internal.kit.KitAccess;
import dev.canonid.jdbc.internal.work.FailureLog;
import dev.canonid.jdbc.internal.work.HalfCommitDetector;
import dev.canonid.jdbc.internal.work.InboxProgress;
import dev.canonid.jdbc.internal.work.InputLimits;
import dev.canonid.jdbc.internal.work.NewWork;
import dev.canonid.jdbc.internal.work.WorkErasure;
import dev.canonid.jdbc.internal.work.WorkRow;
import dev.canonid.jdbc.internal.work.WorkRows;
import dev.canonid.jdbc.internal.work.WorkTable;
import dev.canonid.jdbc.work.WorkState;
import java.sql.Connection;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.stream.IntStream;

/** Takes the messages that a broker has delivered to an inbox, and applies or stores each. */
final class Delivery {
  /** Bounds the locks and the memory of one transaction. */
  private static final int MAX_BATCH = 10_000;

  /** Rolls back a batch whose handler has erased the entity of one of its messages. */
  private static final class ErasedWithinBatch extends RuntimeException {
    private static final long serialVersionUID = 1;
  }

  private final InboxProcessor processor;
  private final HandlerTransactions transactions;
  private final WorkTable table;
  private final FailureLog failures;

  Delivery(JdbcIdentities view, InboxProcessor processor) {
    this.processor = processor;
    this.transactions = HandlerTransactions.of(view);
    this.table = new WorkTable(transactions.database());
    this.failures = FailureLog.of(view);
  }

  /**
   * Applies the messages in as few transactions as it can. A failure halves the next batch and a
   * success doubles it, so a run of failing messages costs one try each.
   */
  List<Receipt> receive(List<Envelope> messages) {
    List<Receipt> receipts = new ArrayList<>(messages.size());
    int size = MAX_BATCH;
    while (receipts.size() < messages.size()) {
      int from = receipts.size();
      List<Envelope> batch = messages.subList(from, Math.min(from + size, messages.size()));
      List<Receipt> ended = tryTogether(batch);
      receipts.addAll(ended);
      if (ended.isEmpty()) {
        size = batch.size() / 2;
      } else if (!ended.contains(Receipt.PARKED) && !ended.contains(Receipt.DEFERRED)) {
        size = Math.min(2 * size, MAX_BATCH);
      }
    }
    return Collections.unmodifiableList(receipts);
  }

  /** Stores the message as dead work, unless the inbox has it already. */
  Receipt reject(Envelope message, Throwable reason) {
    Receipt receipt =
        table.write(
            rows ->
                rows.insert(stored(message))
                    .map(row -> row.attempts(1).failed(InputLimits.note(reason)))
                    .map(row -> saveDead(rows, row.resting(WorkState.DEAD), message))
                    .orElse(Receipt.DUPLICATE));
    return logged(receipt, message, reason);
  }

  private Receipt logged(Receipt receipt, Envelope message, Throwable failure) {
    if (receipt == Receipt.DEFERRED) {
      failures.attemptFailed(processor.kind(), recordOf(message).id(), failure);
    }
    return receipt;
  }

  /** Returns a receipt for each message, or none if the batch has failed and must be divided. */
  private List<Receipt> tryTogether(List<Envelope> batch) {
    List<NewWork> records = batch.stream().map(this::recordOf).toList();
    List<UUID> ids = records.stream().map(NewWork::id).toList();
    HalfCommitDetector marker = HalfCommitDetector.ofDelivery(table, processor.kind(), ids);
    List<Receipt> receipts;
    try {
      receipts =
          transactions.run(
              marker,
              connection -> {
                // One order for all transactions, so that they do not deadlock.
                Set<UUID> fresh =
                    table.insertReceipts(
                        connection,
                        records.stream().sorted(Comparator.comparing(NewWork::key)).toList());
                marker.coverOnly(connection, fresh);
                return apply(batch, ids, fresh, connection);
              });
    } catch (Exception | Error e) {
      if (e instanceof StoreException store && store.isRetryable()) {
        throw store;
      }
      // A pool or a file would fail on the handler's interrupt, and the message would be unstored.
      boolean interrupted = Thread.interrupted() || e instanceof InterruptedException;
      try {
        transactions.requireUndone(e);
        if (batch.size() > 1) {
          return List.of();
        }
        Receipt kept = table.write(rows -> keep(rows, batch.get(0), e));
        receipts = List.of(logged(kept, batch.get(0), e));
      } finally {
        if (interrupted) {
          Thread.currentThread().interrupt();
        }
      }
    }
    return receipts.contains(Receipt.DUPLICATE) ? explain(batch, receipts, marker) : receipts;
  }

  private List<Receipt> apply(
      List<Envelope> batch, List<UUID> ids, Set<UUID> fresh, Connection connection)
      throws Exception {
    List<Receipt> receipts = new ArrayList<>();
    List<Envelope> firsts = new ArrayList<>();
    Set<UUID> unseen = new HashSet<>(fresh);
    for (int i = 0; i < batch.size(); i++) {
      boolean isNew = unseen.remove(ids.get(i));
      receipts.add(isNew ? Receipt.APPLIED : Receipt.DUPLICATE);
      if (isNew) {
        firsts.add(batch.get(i));
      }
    }
    long erasures = WorkErasure.begunOnThisThread();
    Set<MessageId> applied = new HashSet<>();
    processor.apply(firsts, connection).forEach(message -> applied.add(message.messageId()));
    if (WorkErasure.begunOnThisThread() == erasures) {
      refuseIfSuppressedMeanwhile(firsts, connection);
    } else if (firsts.size() > 1 && table.on(connection).isAnyBlanked(fresh)) {
      // Alone, a message that follows the erasure of its entity might not have reached the handler.
      throw new ErasedWithinBatch();
    }
    for (int i = 0; i < batch.size(); i++) {
      if (receipts.get(i) == Receipt.APPLIED && !applied.contains(batch.get(i).messageId())) {
        receipts.set(i, Receipt.STALE);
      }
    }
    return receipts;
  }

  /**
   * Fails as a handler does that writes to a suppressed entity. Another transaction's erasure
   * cannot see what the handler has written, which would otherwise commit and be sent after it.
   */
  private void refuseIfSuppressedMeanwhile(List<Envelope> handled, Connection connection) {
    if (KitAccess.engine(processor.identities()).suppressions().hasKey()) {
      Set<CanonicalId> suppressed =
          table.on(connection).suppressedAmong(handled.stream().map(this::recordOf).toList());
      if (!suppressed.isEmpty()) {
        throw new UnknownEntityException(suppressed.iterator().next(), EntityStatus.ERASED);
      }
    }
  }

  /**
   * Looks again at the messages that seem to be duplicates. The record of one is also refused if
   * its entity is suppressed, or if a handler has committed half-way and so left its record.
   */
  private List<Receipt> explain(
      List<Envelope> batch, List<Receipt> receipts, HalfCommitDetector marker) {
    List<Integer> refused =
        IntStream.range(0, batch.size())
            .filter(i -> receipts.get(i) == Receipt.DUPLICATE)
            .boxed()
            .toList();
    Set<CanonicalId> suppressed =
        table.suppressedAmong(refused.stream().map(i -> recordOf(batch.get(i))).toList());
    Set<UUID> halfCommitted = marker.halfCommitted();
    List<Receipt> explained = new ArrayList<>(receipts);
    for (int i : refused) {
      Envelope message = batch.get(i);
      NewWork record = recordOf(message);
      if (record.unlessSuppressed() && suppressed.contains(record.entity())) {
        explained.set(i, table.write(rows -> SuppressedMessages.drop(rows, record)));
      }
      if (explained.get(i) == Receipt.DUPLICATE && halfCommitted.contains(record.id())) {
        explained.set(
            i,
            table.write(
                rows ->
                    marker.take(rows, record.id()) ? setAside(rows, message) : Receipt.DUPLICATE));
      }
    }
    return explained;
  }

  /** Stores a message whose handler has failed, unless a suppression rules that out. */
  private Receipt keep(WorkRows rows, Envelope message, Throwable failure) {
    if (SuppressedMessages.isCauseOf(
        failure,
        aliases -> processor.isAnySuppressed(aliases, rows.handle().getConnection()),
        entity -> processor.isLostWith(entity, message, rows))) {
      return SuppressedMessages.drop(rows, recordOf(message));
    }
    WorkRow row = rows.insert(stored(message)).orElse(null);
    if (row == null) {
      return Receipt.DUPLICATE;
    }
    if (processor.parkForReview(rows, row, failure)) {
      return Receipt.PARKED;
    }
    WorkRow next =
        failure instanceof UnmappedException missing
            ? processor.parked(row, missing, rows.handle().getConnection())
            : row.attempts(1)
                .failed(InputLimits.note(failure))
                .withProgress(new InboxProgress(InboxProgress.typesOf(failure), null));
    rows.save(next);
    if (processor.blankIfErased(rows, next, message)) {
      return Receipt.ERASED;
    }
    return failure instanceof UnmappedException ? Receipt.PARKED : Receipt.DEFERRED;
  }

  /** Replaces the message's record with the message itself, listed for a person. */
  private Receipt setAside(WorkRows rows, Envelope message) {
    NewWork work = stored(message);
    rows.delete(work.id());
    return saveDead(
        rows, HalfCommitDetector.setAside(rows.insert(work).orElseThrow().attempts(1)), message);
  }

  private Receipt saveDead(WorkRows rows, WorkRow dead, Envelope message) {
    rows.save(dead);
    return processor.blankIfErased(rows, dead, message) ? Receipt.ERASED : Receipt.DEFERRED;
  }

  /** The row that says no more than that the message has been applied. */
  private NewWork recordOf(Envelope message) {
    return NewWork.receipt(
        processor.kind(),
        message.messageId().value(),
        message.entityId().orElse(null),
        processor.endsWithEntity(message));
  }

  private NewWork stored(Envelope message) {
    return message.asWork(processor.kind());
  }
}
