package dev.canonid.jdbc.feed;

import static java.util.Objects.requireNonNull;

import dev.canonid.Change;
import dev.canonid.jdbc.JdbcIdentities;
import dev.canonid.jdbc.internal.db.Database;
import dev.canonid.jdbc.internal.kit.KitAccess;
import dev.canonid.jdbc.internal.store.ChangeFeed;
import dev.canonid.jdbc.internal.work.InputLimits;
import dev.canonid.jdbc.internal.work.ProcessorGroup;
import dev.canonid.jdbc.internal.work.SubscriptionTable;
import dev.canonid.jdbc.work.RetryPolicy;
import dev.canonid.jdbc.work.WorkHandler;
import java.time.Duration;

/**
 * Hands each {@link Change} of the map to a handler, once and in the feed's order. Immutable and
 * thread-safe.
 *
 * <p>This one keeps a table of contacts in step with the map:
 * <!-- snippet: subscribe -->
 *
 * <pre>{@code
 * Subscription contacts = Subscription.of(identities, "contacts", Contacts::apply);
 * Worker worker = Worker.builder(identities).handle(contacts.following()).build().start();
 * }</pre>
 *
 * <p>The position is stored under the subscription's name, and moves in the transaction of the
 * handler's own writes. Any number of nodes may follow one subscription: one of them runs it at a
 * time, and another takes over within ten seconds of its death. A change whose handler fails is
 * tried again, and no later one passes it.
 */
public final class Subscription {
  private static final RetryPolicy UNTIL_IT_WORKS =
      RetryPolicy.forever(Duration.ofSeconds(1), Duration.ofMinutes(1));

  private final JdbcIdentities identities;
  private final String name;
  private final ChangeHandler handler;

  private Subscription(JdbcIdentities identities, String name, ChangeHandler handler) {
    this.identities = identities;
    this.name = name;
    this.handler = handler;
  }

  /**
   * Returns the subscription of this name, and sends no statement. A new one starts with the map's
   * first change, unless you call {@link #fromNow}.
   *
   * @param name 1 to 100 letters, digits and {@code . : / _ -}
   * @throws IllegalArgumentException if the name is blank or has other characters
   */
  public static Subscription of(JdbcIdentities identities, String name, ChangeHandler handler) {
    return new Subscription(
        KitAccess.checked(identities), checked(name), requireNonNull(handler, "handler"));
  }

  /**
   * Stores a new subscription at the end of the feed, so that it gets only the changes that commit
   * from now on. One that is stored already keeps its position, so call this at every start. It
   * commits by itself, whatever transaction the caller is in.
   */
  public Subscription fromNow() {
    Database database = KitAccess.database(identities).detached();
    SubscriptionTable positions = new SubscriptionTable(database);
    if (positions.find(name).isEmpty()) {
      positions.addIfAbsent(name, ChangeFeed.end(database));
    }
    return this;
  }

  /**
   * Returns what a worker on the same map needs to run this subscription. A failing change is
   * retried for ever, at most a minute apart. Under a policy that gives up, the subscription stops
   * as dead work until that is retried. One attempt of the worker's handles many changes.
   */
  public WorkHandler following() {
    return ProcessorGroup.of(
            new SubscriptionProcessor(KitAccess.parts(identities).detached(), name, handler))
        .withRetries(UNTIL_IT_WORKS);
  }

  /** Tells how far it has come, and why it is stuck if it is. */
  public SubscriptionStatus status() {
    return Subscriptions.of(identities).statusOf(name);
  }

  /** Does {@link Subscriptions#rewind}, and stores the subscription if it is new. */
  public void rewind(long position) {
    Subscriptions.of(identities).place(name, position);
  }

  static String checked(String name) {
    if (requireNonNull(name, "name").isBlank()) {
      throw new IllegalArgumentException("a subscription's name is blank");
    }
    return InputLimits.name("a subscription's name", name);
  }
}
