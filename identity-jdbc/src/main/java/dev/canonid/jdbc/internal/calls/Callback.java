package dev.canonid.jdbc.internal.calls;

import dev.canonid.ExternalId;
import dev.canonid.jdbc.calls.Outcome;
import dev.canonid.jdbc.internal.work.Fields;
import dev.canonid.jdbc.internal.work.NewWork;

/** An outcome that came by another way than the reply, and the key or reference that it quotes. */
public record Callback(boolean byReference, String quoted, Outcome outcome) {
  public byte[] pack() {
    return Fields.pack(byReference, quoted, Outcomes.pack(outcome));
  }

  public static Callback unpack(byte[] packed) {
    Fields fields = Fields.of(packed);
    return new Callback(
        Boolean.parseBoolean(fields.text()), fields.text(), Outcomes.unpack(fields.bytes()));
  }

  /** The same for every delivery of this callback. */
  public String key() {
    String id = outcome.legacyId().map(ExternalId::value).orElse("");
    return NewWork.digest(byReference + " " + outcome.kind() + " " + id, quoted).toString();
  }

  @Override
  public String toString() {
    return "callback (" + outcome + ") for " + (byReference ? "reference " : "key ") + quoted;
  }
}
