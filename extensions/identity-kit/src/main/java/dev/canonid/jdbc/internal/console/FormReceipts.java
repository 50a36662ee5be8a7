package dev.canonid.jdbc.internal.console;

import dev.canonid.jdbc.JdbcIdentities;
import dev.canonid.jdbc.internal.OpenMap;
import dev.canonid.jdbc.internal.dialect.SqlErrors;
import dev.canonid.jdbc.internal.kit.KitAccess;
import dev.canonid.jdbc.internal.work.NewWork;
import dev.canonid.jdbc.internal.work.PackedFields;
import dev.canonid.jdbc.internal.work.WorkProgress;
import dev.canonid.jdbc.internal.work.WorkRow;
import dev.canonid.jdbc.internal.work.WorkTable;
import dev.canonid.jdbc.work.Kit;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The record of the console's forms that were carried out. As for a message in an inbox, a receipt
 * is a finished row of work: its key keeps a repeat out on every node, and a purge deletes it.
 *
 * <p>Only the command line opens a store without the kit's tables, and it is one node. There the
 * latest receipts are kept in memory. Thread-safe.
 */
public final class FormReceipts {
  private static final String KIND = "console:form";
  private static final int MAX_IN_MEMORY = 1_000;

  /**
   * Who sent a form, where it led, and what that page says.
   *
   * @param subject the path of what was changed, if that is another page
   */
  public record Receipt(
      String user, Instant at, String path, String sentence, @Nullable String subject)
      implements WorkProgress {
    static Receipt unpack(PackedFields fields) {
      return new Receipt(
          fields.text(),
          Instant.parse(fields.text()),
          fields.text(),
          fields.text(),
          fields.orNull(text -> text));
    }

    @Override
    public byte[] pack() {
      return PackedFields.pack(user, at, path, sentence, subject);
    }
  }

  private final JdbcIdentities map;
  private final Map<UUID, Receipt> inMemory = new LinkedHashMap<>();

  public FormReceipts(JdbcIdentities map) {
    this.map = map;
  }

  /** Returns what stands for a text without holding it. */
  public static UUID digest(String text) {
    return NewWork.digest(KIND, text);
  }

  /**
   * Runs a form's job in one transaction, unless the form has a receipt. A racing repeat waits for
   * the first. If the job throws, nothing is kept, and after a deadlock it runs again.
   *
   * @param form stands for all that the form holds
   * @param job gives a receipt if it has made its write. Without one, the form can be sent again.
   * @return the job's receipt, or the one that the form had
   */
  public Optional<Receipt> once(UUID form, Function<JdbcIdentities, Optional<Receipt>> job) {
    if (!Kit.isInstalled(map)) {
      return onceInMemory(form, job);
    }
    NewWork row = rowOf(form);
    return table(map)
        .write(
            rows -> {
              JdbcIdentities view = map.on(rows.handle().getConnection());
              if (!table(view).insert(row)) {
                WorkRow first =
                    rows.lock(row.id())
                        .orElseThrow(
                            () ->
                                SqlErrors.transactionLost(
                                    "A form's receipt has just been purged.", null));
                return first.progress(Receipt::unpack);
              }
              Optional<Receipt> receipt = job.apply(view);
              receipt.ifPresentOrElse(
                  done -> rows.saveProgress(rows.find(row.id()).orElseThrow().withProgress(done)),
                  () -> rows.delete(row.id()));
              return receipt;
            });
  }

  private synchronized Optional<Receipt> onceInMemory(
      UUID form, Function<JdbcIdentities, Optional<Receipt>> job) {
    if (!inMemory.containsKey(form)) {
      OpenMap.of(map)
          .database()
          .write(handle -> job.apply(map.on(handle.getConnection())))
          .ifPresent(receipt -> inMemory.put(form, receipt));
    }
    if (inMemory.size() > MAX_IN_MEMORY) {
      inMemory.remove(inMemory.keySet().iterator().next());
    }
    return findInMemory(form);
  }

  private synchronized Optional<Receipt> findInMemory(UUID form) {
    return Optional.ofNullable(inMemory.get(form));
  }

  public Optional<Receipt> find(UUID form) {
    if (!Kit.isInstalled(map)) {
      return findInMemory(form);
    }
    return table(map)
        .read(rows -> rows.find(rowOf(form).id()))
        .flatMap(row -> row.progress(Receipt::unpack));
  }

  private static NewWork rowOf(UUID form) {
    return NewWork.receipt(KIND, form.toString(), null, false);
  }

  private static WorkTable table(JdbcIdentities view) {
    return new WorkTable(KitAccess.database(view));
  }
}
