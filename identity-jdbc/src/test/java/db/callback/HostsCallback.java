package db.callback;

import java.util.concurrent.atomic.AtomicInteger;
import org.flywaydb.core.api.callback.BaseCallback;
import org.flywaydb.core.api.callback.Context;
import org.flywaydb.core.api.callback.Event;

/** An application's callback, in the package where Flyway looks unasked. */
public final class HostsCallback extends BaseCallback {
  private static final AtomicInteger USES = new AtomicInteger();

  public HostsCallback() {
    USES.incrementAndGet();
  }

  /** How often one has been made or run. */
  public static int uses() {
    return USES.get();
  }

  @Override
  public boolean supports(Event event, Context context) {
    return event == Event.BEFORE_MIGRATE;
  }

  @Override
  public void handle(Event event, Context context) {
    USES.incrementAndGet();
  }
}
