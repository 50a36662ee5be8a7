package dev.canonid.cli.table;

import dev.canonid.Alias;
import dev.canonid.CanonicalId;
import dev.canonid.Identities;
import dev.canonid.Rules;
import dev.canonid.SystemRules;
import dev.canonid.cli.table.columns.CandidateId;
import dev.canonid.cli.table.source.Cell;
import dev.canonid.cli.table.source.CellKind;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import org.jspecify.annotations.Nullable;

/** Tells IDs from junk and from damage, by the cell, its column, the rules and the map. */
final class IdChecker {
  /** What the IDs are for. Under a key, and in a look-up, no other ID can join two rows. */
  enum Use {
    JOINING,
    MERGING,
    KEYED,
    LOOKING_UP;

    boolean joinsRows() {
      return this == JOINING || this == MERGING;
    }
  }

  enum Kind {
    ID,
    /** The cell is blank, or a placeholder of the rules. */
    NONE,
    JUNK,
    FAULTY
  }

  /**
   * What a candidate turned out to be.
   *
   * @param value the ID; for a blank, a placeholder or junk, the cell that is one
   * @param reason why it is no ID
   */
  record Verdict(Kind kind, String system, String value, String reason) {}

  private final Identities map;
  private final Rules rules;
  private final ColumnProfiles profiles;
  private final boolean asIs;
  private final Use use;
  private final boolean unwraps;
  private Map<Alias, CanonicalId> held = Map.of();

  IdChecker(Identities map, ColumnProfiles profiles, boolean asIs, Use use) {
    this.map = map;
    this.rules = map.steward().rules();
    this.profiles = profiles;
    this.asIs = asIs;
    this.use = use;
    this.unwraps = !asIs || use == Use.LOOKING_UP;
  }

  /** Asks the map, in one statement, about the doubtful IDs of these rows, and returns the rows. */
  List<CandidateRow> prepare(List<CandidateRow> entries) {
    Set<Alias> doubtful = new HashSet<>();
    for (CandidateRow entry : entries) {
      boolean asksForAll = entry.label().isPresent() || mayBeJoinedByJunk(entry);
      for (CandidateId id : entry.ids()) {
        if (unwraps && (asksForAll || !id.isPlain())) {
          alias(entry.type(), id.system(), id.text()).ifPresent(doubtful::add);
          alias(entry.type(), id.system(), id.unwrapped().text()).ifPresent(doubtful::add);
        }
      }
    }
    // An unlisted system is reported with its row. Here it would have the whole call refused.
    doubtful.removeIf(alias -> !rules.of(alias.entityType()).allows(alias.systemName()));
    held = doubtful.isEmpty() ? Map.of() : map.resolveAll(doubtful);
    return entries;
  }

  private boolean mayBeJoinedByJunk(CandidateRow entry) {
    boolean hasJunk = false;
    for (CandidateId id : entry.ids()) {
      hasJunk |= id.mayBeJunk();
    }
    return hasJunk && entry.ids().size() > 1 && use.joinsRows();
  }

  /**
   * Whether this is junk of an entity to which nothing else in the row leads. A word that is alone
   * in this file is a repeat all the same, if an earlier file had it.
   */
  private boolean isOfStranger(CandidateRow entry, CandidateId id) {
    Optional<CanonicalId> holder = heldAlias(entry.type(), id).map(held::get);
    return holder.isPresent()
        && id.mayBeJunk()
        && mayBeJoinedByJunk(entry)
        && entry.ids().stream()
            .filter(other -> !other.mayBeJunk())
            .map(other -> heldAlias(entry.type(), meant(entry.type(), other)).map(held::get))
            .noneMatch(holder::equals);
  }

  /** Returns the ID without its wrapping, unless the map has it wrapped. */
  CandidateId meant(String type, CandidateId id) {
    boolean keeps = id.isPlain() || !unwraps || heldAlias(type, id).isPresent();
    return keeps ? id : id.unwrapped();
  }

  Verdict judge(CandidateRow entry, CandidateId written) {
    CandidateId id = meant(entry.type(), written);
    // The loader knows a bare placeholder itself, which spares most cells this check.
    boolean isBare = id.isPlain() && id.template().isBareCell();
    for (Cell part : id.parts()) {
      String text = part.text();
      if (text.isEmpty() || (!isBare && isPlaceholder(entry.type(), id.system(), text))) {
        return new Verdict(Kind.NONE, id.system(), text, "");
      }
    }
    if (id.system().equals(CandidateId.UNKNOWN_SYSTEM)) {
      return faulty(id, "The cell that names this ID's system is junk, damaged or ambiguous.");
    }
    for (int i = 0; !asIs && !id.isPlain() && i < id.parts().size(); i++) {
      Verdict flaw = flaw(entry, id, id.parts().get(i), profiles.of(id.system(), i));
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

  /** Whether the map holds the ID, or its system's pattern allows it. */
  boolean knows(String type, CandidateId id) {
    return heldAlias(type, id).filter(this::isComparedWhole).isPresent() || fitsPattern(type, id);
  }

  /** An extraction may cut the damage off, and find the 3 of a stranger in 3.91E+16. */
  private boolean isComparedWhole(Alias alias) {
    return rulesOf(alias).extract().isEmpty()
        || rules.matchKey(alias).equalsIgnoreCase(alias.externalId().value());
  }

  boolean isPlaceholder(String type, String system, String text) {
    return alias(type, system, text)
        .filter(alias -> rulesOf(alias).isPlaceholder(alias.externalId()))
        .isPresent();
  }

  private @Nullable Verdict flaw(
      CandidateRow entry, CandidateId id, Cell part, ColumnProfiles.Profile column) {
    CellKind kind = part.kind();
    boolean repeats = kind.mayBeJunk() && column.repeats(part.text());
    boolean ofStranger = !repeats && isOfStranger(entry, id);
    // A lone "unknown" was stored as an ID. That must not let it join the rows that say so later.
    boolean mayJoin = ofStranger || (repeats && use.joinsRows());
    // Many numbers round to one text, so a look-up must not take the entity that holds that text.
    boolean mayMislead = mayJoin || (use == Use.LOOKING_UP && kind == CellKind.ROUNDED);
    boolean isVouchedFor = mayMislead ? fitsPattern(entry.type(), id) : knows(entry.type(), id);
    boolean isSound =
        switch (kind) {
          case PLAIN, DOTTED, WRAPPED -> true;
          case JUNK_IF_REPEATED -> isVouchedFor || !(repeats || ofStranger);
          // An error value in several rows would join strangers, even if an earlier load stored it.
          case JUNK -> isVouchedFor && !repeats;
          case AMOUNT -> isVouchedFor || column.hasDotted;
          case DATE -> isVouchedFor || !column.hasOtherThanDates;
          case NO_VALUE, ROUNDED, ODD_CHARACTER -> isVouchedFor;
          // A number that has lost digits still fits the pattern, and may be a stranger's ID.
          case TOO_MANY_DIGITS, UNCALCULATED -> false;
        };
    if (isSound) {
      return null;
    } else if (ofStranger && use != Use.MERGING) {
      return faulty(
          id,
          "This may mean 'no value', and it alone would join the row to a stored entity. Blank it, or give --as-is.");
    }
    return kind.mayBeJunk()
        ? new Verdict(Kind.JUNK, id.system(), part.text(), "It is junk.")
        : faulty(id, "Damaged: " + damage(part));
  }

  private static String damage(Cell cell) {
    String asText = " Export the column again as text";
    String orAsIs = " of this ID." + asText + ", or give --as-is.";
    return switch (cell.kind()) {
      case ROUNDED -> "a spreadsheet has rounded this ID to scientific notation." + asText + ".";
      case AMOUNT -> "a spreadsheet or data frame has made an amount" + orAsIs;
      case DATE -> "a spreadsheet or data frame has made a date" + orAsIs;
      case TOO_MANY_DIGITS ->
          "the number has more digits than the 15 that Excel keeps." + asText + ".";
      case UNCALCULATED -> "the formula has no saved result. Open the workbook and save it again.";
      default -> {
        int character = CellKind.oddCharacterIn(cell.text()).orElseThrow();
        yield "it holds the character U+%04X %s. Mend the cell, or give --as-is."
            .formatted(character, Character.getName(character));
      }
    };
  }

  private Optional<Alias> heldAlias(String type, CandidateId id) {
    return alias(type, id.system(), id.text()).filter(held::containsKey);
  }

  private boolean fitsPattern(String type, CandidateId id) {
    return alias(type, id.system(), id.text())
        .flatMap(alias -> rulesOf(alias).pattern().map(p -> p.matcher(alias.externalId().value())))
        .filter(Matcher::matches)
        .isPresent();
  }

  private SystemRules rulesOf(Alias alias) {
    return rules.of(alias.entityType(), alias.systemName());
  }

  private static Verdict faulty(CandidateId id, String reason) {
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
