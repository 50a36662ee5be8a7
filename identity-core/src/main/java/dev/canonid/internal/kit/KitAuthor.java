package dev.canonid.internal.kit;

import dev.canonid.Identities;
import dev.canonid.internal.EngineSteward;
import dev.canonid.internal.engine.Author;
import org.jspecify.annotations.Nullable;

/** Who writes through a view of the map, and why, for the kit's own records. */
public record KitAuthor(String actor, @Nullable String reason) {
  public static KitAuthor of(Identities view) {
    Author author = EngineSteward.contextOf(view).author();
    return new KitAuthor(author.actor(), author.reason());
  }
}
