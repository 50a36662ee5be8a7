package dev.canonid.jdbc.calls;

import dev.canonid.ExternalId;
import dev.canonid.jdbc.work.internal.Fields;
import dev.canonid.jdbc.work.internal.Row;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What a call's row remembers besides its state.
 *
 * @param verdict how the call ended, or last ended before it was retried
 * @param told whether the outcome handler has committed for that verdict
 * @param attempts how many it took to reach the verdict; the row goes on to count the handler's
 */
record Progress(
    CallStatus verdict, boolean told, boolean late, int attempts, @Nullable Outcome outcome) {
  private static final Progress NONE = new Progress(CallStatus.PENDING, true, false, 0, null);

  static Progress of(Row row) {
    byte[] packed = row.progress();
    if (packed == null) {
      return NONE;
    }
    Fields fields = Fields.of(packed);
    CallStatus verdict = CallStatus.valueOf(fields.text());
    boolean told = Boolean.parseBoolean(fields.text());
    boolean late = Boolean.parseBoolean(fields.text());
    int attempts = Integer.parseInt(fields.text());
    byte[] outcome = fields.bytesOrNull();
    return new Progress(
        verdict, told, late, attempts, outcome == null ? null : Outcome.unpack(outcome));
  }

  /** A verdict that the outcome handler has yet to hear. */
  static Progress ended(CallStatus verdict, int attempts, @Nullable Outcome outcome) {
    return new Progress(verdict, false, false, attempts, outcome);
  }

  static Progress ended(Outcome outcome, int attempts) {
    return ended(outcome.isSuccess() ? CallStatus.DONE : CallStatus.REFUSED, attempts, outcome);
  }

  static Progress open(@Nullable Outcome latest, int attempts) {
    return new Progress(CallStatus.PENDING, true, false, attempts, latest);
  }

  Progress asTold() {
    return new Progress(verdict, true, late, attempts, outcome);
  }

  Progress asLate() {
    return new Progress(verdict, told, true, attempts, outcome);
  }

  Optional<ExternalId> legacyId() {
    return outcome == null ? Optional.empty() : outcome.legacyId();
  }

  byte[] pack() {
    return Fields.pack(verdict, told, late, attempts, outcome == null ? null : outcome.pack());
  }
}
