package dev.canonid.jdbc.calls;

import dev.canonid.ExternalId;
import dev.canonid.jdbc.work.internal.Fields;
import dev.canonid.jdbc.work.internal.NewWork;

/** An outcome that came by another way than the reply, and the key or reference that it quotes. */
record Callback(boolean byReference, String quoted, Outcome outcome) {
  byte[] pack() {
    return Fields.pack(byReference, quoted, outcome.pack());
  }

  static Callback unpack(byte[] packed) {
    Fields fields = Fields.of(packed);
    return new Callback(
        Boolean.parseBoolean(fields.text()), fields.text(), Outcome.unpack(fields.bytes()));
  }

  /** The same for every delivery of this callback. */
  String key() {
    return NewWork.digest(
            byReference
                + " "
                + outcome.kind()
                + " "
                + outcome.legacyId().map(ExternalId::value).orElse(""),
            quoted)
        .toString();
  }

  @Override
  public String toString() {
    return "callback (" + outcome + ") for " + (byReference ? "reference " : "key ") + quoted;
  }
}
