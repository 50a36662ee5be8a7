package dev.canonid.cli.table;

import dev.canonid.Alias;
import dev.canonid.CanonicalId;
import dev.canonid.Identities;
import dev.canonid.Rules;
import dev.canonid.SystemRules;
import dev.canonid.cli.table.Candidate.Part;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Tells IDs from junk and from damage, by the cell, its column, the rules and the map. */
final class Screen {
  enum Kind {
    ID,
    BLANK,
    PLACEHOLDER,
    JUNK,
    FAULTY
  }

  /**
   * What a candidate turned out to be.
   *
   * @param value the ID; for a placeholder or junk, the cell that is one
   * @param reason why it is faulty
   */
  record Verdict(Kind kind, String system, String value, String reason) {}

  private static final String AS_TEXT = " Export the column again as text.";

  private final Identities map;
  private final Rules rules;
  private final Census census;
  private final boolean asIs;
  private final boolean merges;
  private Map<Alias, CanonicalId> held = Map.of();

  /** Junk that is held by an entity to which nothing else in its row leads. */
  private final Set<Alias> ofStrangers = new HashSet<>();

  Screen(Identities map, Census census, TableOptions options) {
    this.map = map;
    this.rules = map.steward().rules();
    this.census = census;
    this.asIs = options.asIs;
    this.merges = options.merge;
  }

  /** Asks the map, in one statement, about the doubtful IDs of the rows that are judged next. */
  void prepare(List<Entry> entries) {
    Set<Alias> doubtful = new HashSet<>();
    List<Entry> risky = new ArrayList<>();
    for (Entry entry : entries) {
      boolean isRisky =
          merges && entry.ids().size() > 1 && entry.ids().stream().anyMatch(Candidate::mayBeJunk);
      if (isRisky) {
        risky.add(entry);
      }
      for (Candidate id : entry.ids()) {
        if (!asIs && (isRisky || !id.isPlain())) {
          alias(entry.type(), id.system(), id.text()).ifPresent(doubtful::add);
          alias(entry.type(), id.system(), id.unwrapped().text()).ifPresent(doubtful::add);
        }
      }
    }
    held = doubtful.isEmpty() ? Map.of() : map.resolveAll(doubtful);
    ofStrangers.clear();
    risky.forEach(this::findJunkOfStrangers);
  }

  /** A word that is alone in this file is a repeat all the same, if an earlier file had it. */
  private void findJunkOfStrangers(Entry entry) {
    Set<CanonicalId> reached = new HashSet<>();
    List<Alias> junk = new ArrayList<>();
    for (Candidate id : entry.ids()) {
      alias(entry.type(), id.system(), meant(entry.type(), id).text())
          .filter(held::containsKey)
          .ifPresent(
              alias -> {
                if (id.mayBeJunk()) {
                  junk.add(alias);
                } else {
                  reached.add(held.get(alias));
                }
              });
    }
    junk.stream().filter(alias -> !reached.contains(held.get(alias))).forEach(ofStrangers::add);
  }

  /** Returns the ID without its wrapping, unless the map has it wrapped. */
  Candidate meant(String type, Candidate id) {
    boolean keeps =
        asIs
            || !id.has(Shape.WRAPPED)
            || alias(type, id.system(), id.text()).filter(held::containsKey).isPresent();
    return keeps ? id : id.unwrapped();
  }

  Verdict judge(String type, Candidate written) {
    Candidate id = meant(type, written);
    for (Part part : id.parts()) {
      if (part.text().isEmpty()) {
        return new Verdict(Kind.BLANK, id.system(), "", "");
      }
    }
    // The loader knows a bare placeholder itself, which spares most cells this check.
    if (!id.isPlain() || !id.template().isBareCell()) {
      for (Part part : id.parts()) {
        if (isPlaceholder(type, id.system(), part.text())) {
          return new Verdict(Kind.PLACEHOLDER, id.system(), part.text(), "");
        }
      }
    }
    if (id.system().equals(Withheld.UNKNOWN_SYSTEM)) {
      return faulty(id, "The cell that names this ID's system is junk, damaged or ambiguous.");
    }
    for (int i = 0; !asIs && !id.isPlain() && i < id.parts().size(); i++) {
      Verdict flaw = flaw(type, id, id.parts().get(i), census.of(id.system(), i));
      if (flaw != null) {
        return flaw;
      }
    }
    return id.template().isAmbiguous(id.parts())
        ? faulty(
            id,
            "Ambiguous: it could be split into its cells in another way, so another row could give the same ID. Put a separator between them that no cell holds.")
        : new Verdict(Kind.ID, id.system(), id.text(), "");
  }

  /** Whether the map holds the ID, or its system's pattern allows it. This asks the map. */
  boolean knows(String type, Candidate id) {
    return alias(type, id.system(), id.text())
        .filter(alias -> fitsPattern(alias) || map.resolve(alias).isPresent())
        .isPresent();
  }

  boolean isPlaceholder(String type, String system, String text) {
    return alias(type, system, text)
        .filter(alias -> rulesOf(alias).isPlaceholder(alias.externalId()))
        .isPresent();
  }

  private @Nullable Verdict flaw(String type, Candidate id, Part part, Census.Profile column) {
    Verdict junk = new Verdict(Kind.JUNK, id.system(), part.text(), "");
    Verdict flaw =
        switch (part.shape()) {
          case PLAIN, DOTTED, WRAPPED -> null;
          case JUNK, NO_VALUE -> junk;
          case JUNK_IF_REPEATED -> repeats(type, id, part, column) ? junk : null;
          case ROUNDED ->
              damaged(id, "a spreadsheet has rounded this ID to scientific notation." + AS_TEXT);
          case FLOAT ->
              column.hasDotted()
                  ? null
                  : doubted(
                      id, "a spreadsheet or data frame has made a decimal number of this ID.");
          case DATE ->
              column.hasOtherThanDates()
                  ? doubted(id, "a spreadsheet or data frame has made a date of this ID.")
                  : null;
          case INVISIBLE -> {
            int character = Shape.invisibleIn(part.text()).orElseThrow();
            yield damaged(
                id,
                "it holds the character U+%04X %s. Mend the cell, or give --as-is."
                    .formatted(character, Character.getName(character)));
          }
          case TOO_MANY_DIGITS ->
              damaged(id, "the number has more digits than the 15 that Excel keeps." + AS_TEXT);
          case UNCALCULATED ->
              damaged(id, "the formula has no saved result. Open the workbook and save it again.");
        };
    return flaw == null || isVouchedFor(type, id, part, column) ? null : flaw;
  }

  private boolean isVouchedFor(String type, Candidate id, Part part, Census.Profile column) {
    // A number that has lost its last digits still fits the pattern, and may be a stranger's ID.
    // An error value in several rows would join strangers, even if an earlier load stored it.
    if (part.shape() == Shape.TOO_MANY_DIGITS
        || part.shape() == Shape.UNCALCULATED
        || (part.shape() == Shape.JUNK && column.repeats(part.text()))) {
      return false;
    }
    // A lone "unknown" was stored as an ID. That must not let it merge the rows that say so later.
    boolean mayMergeStrangers =
        merges && part.shape().mayBeJunk() && repeats(type, id, part, column);
    return alias(type, id.system(), id.text())
        .filter(alias -> (held.containsKey(alias) && !mayMergeStrangers) || fitsPattern(alias))
        .isPresent();
  }

  private boolean repeats(String type, Candidate id, Part part, Census.Profile column) {
    return column.repeats(part.text())
        || alias(type, id.system(), id.text()).filter(ofStrangers::contains).isPresent();
  }

  private boolean fitsPattern(Alias alias) {
    String id = alias.externalId().value();
    return rulesOf(alias).pattern().filter(fit -> fit.matcher(id).matches()).isPresent();
  }

  private SystemRules rulesOf(Alias alias) {
    return rules.of(alias.entityType(), alias.systemName());
  }

  private static Verdict doubted(Candidate id, String cause) {
    return damaged(id, cause + " Export the column again as text, or give --as-is.");
  }

  private static Verdict damaged(Candidate id, String cause) {
    return faulty(id, "Damaged: " + cause);
  }

  private static Verdict faulty(Candidate id, String reason) {
    return new Verdict(Kind.FAULTY, id.system(), id.text(), reason);
  }

  /** Empty for what is no alias, which the loader reports. */
  private static Optional<Alias> alias(String type, String system, String id) {
    try {
      return Optional.of(Alias.of(type, system, id));
    } catch (IllegalArgumentException notAnAlias) {
      return Optional.empty();
    }
  }
}
