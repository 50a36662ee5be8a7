package dev.canonid.console;

import static java.util.Objects.requireNonNull;

import dev.canonid.Identities;

/** Someone whom the host lets into the console. */
public final class ConsoleUser {
  private final String name;
  private final boolean mayWrite;

  private ConsoleUser(String name, boolean mayWrite) {
    if (requireNonNull(name, "name").isBlank()) {
      throw new IllegalArgumentException("a console user's name is blank");
    }
    this.name = name;
    this.mayWrite = mayWrite;
  }

  /**
   * Returns a user who sees every page.
   *
   * @param name the actor of their writes; see {@link Identities#as}
   * @param mayWrite whether they may change anything. The map's rules on actors apply as well.
   */
  public static ConsoleUser of(String name, boolean mayWrite) {
    return new ConsoleUser(name, mayWrite);
  }

  public String name() {
    return name;
  }

  public boolean mayWrite() {
    return mayWrite;
  }

  @Override
  public String toString() {
    return name + (mayWrite ? "" : " (read only)");
  }
}
