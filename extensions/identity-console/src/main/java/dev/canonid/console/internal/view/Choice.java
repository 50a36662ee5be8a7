package dev.canonid.console.internal.view;

import dev.canonid.Tenure;
import java.util.List;

/** The step before a write that needs a second entity. */
public record Choice(Label entity, String verb, String question, Results results) {
  /** The step before a split. */
  public record OfIds(Label entity, List<Tenure> live, boolean noneTicked) {}
}
