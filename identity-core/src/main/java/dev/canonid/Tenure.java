package dev.canonid;

import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The time for which an entity holds an alias. */
public final class Tenure {
  private final Alias alias;
  private final AliasRole role;
  private final Instant start;
  private final @Nullable Instant end;

  public Tenure(Alias alias, AliasRole role, Instant start, @Nullable Instant end) {
    this.alias = alias;
    this.role = role;
    this.start = start;
    this.end = end;
  }

  /** The alias, as it was first spelled. */
  public Alias alias() {
    return alias;
  }

  /** What it is to the entity now. */
  public AliasRole role() {
    return role;
  }

  /** The first instant of the tenure. */
  public Instant start() {
    return start;
  }

  /** The first instant after it. Empty while the alias is live. */
  public Optional<Instant> end() {
    return Optional.ofNullable(end);
  }

  @Override
  public String toString() {
    return "Tenure[alias=%s, role=%s, start=%s, end=%s]".formatted(alias, role, start, end);
  }
}
