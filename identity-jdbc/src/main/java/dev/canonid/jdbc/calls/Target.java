package dev.canonid.jdbc.calls;

import dev.canonid.jdbc.work.internal.Limits;
import dev.canonid.jdbc.work.internal.NewWork;
import java.util.UUID;

/** How one target's calls and callbacks are filed in the work table. */
record Target(String name) {
  String calls() {
    return "call:" + name;
  }

  String callbacks() {
    return "callback:" + name;
  }

  UUID callId(String key) {
    return NewWork.digest(calls(), Limits.key("idempotency key", key));
  }

  UUID callReference(String reference) {
    return NewWork.digest(calls(), Limits.key("reference", reference));
  }

  UUID callbackReference(String reference) {
    return NewWork.digest(callbacks(), reference);
  }
}
