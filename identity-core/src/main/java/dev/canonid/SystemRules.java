package dev.canonid;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.canonid.internal.text.Text;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The rules for one system's IDs of one entity type. Immutable; see {@link Rules#withSystem}. */
public final class SystemRules {
  private static final String NIL_UUID = "00000000-0000-0000-0000-000000000000";

  static final SystemRules DEFAULTS =
      new SystemRules(
          null,
          List.of(),
          Set.of(
              "null",
              "NULL",
              "undefined",
              "NaN",
              "N/A",
              "#N/A",
              "\\N",
              "[object Object]",
              NIL_UUID),
          null,
          false,
          false,
          Set.of());

  private static final int MAX_PATTERN_LENGTH = 10_000;

  private final @Nullable Extraction extraction;

  /** Without {@code exact}, which changes nothing, so that equal rules have equal lists. */
  private final List<Matching> matching;

  private final Set<String> placeholders;
  private final Set<String> placeholderKeys;
  private final @Nullable Pattern pattern;
  private final boolean multiValued;
  private final boolean refusesMergeClash;
  private final Set<String> writers;

  private SystemRules(
      @Nullable Extraction extraction,
      List<Matching> matching,
      Set<String> placeholders,
      @Nullable Pattern pattern,
      boolean multiValued,
      boolean refusesMergeClash,
      Set<String> writers) {
    this.extraction = extraction;
    this.matching = matching;
    this.placeholders = placeholders;
    this.placeholderKeys = placeholders.stream().map(this::placeholderKey).collect(toSet());
    this.pattern = pattern;
    this.multiValued = multiValued;
    this.refusesMergeClash = refusesMergeClash;
    this.writers = writers;
  }

  /**
   * Sets a regular expression that finds an ID in its wrapping. If the whole ID matches, its first
   * group is what the {@linkplain #withMatching matching} compares. An ID that does not match, or
   * whose group is blank, is compared whole. IDs are stored and handed back as first spelled,
   * wrapping included. Once the system has aliases, only re-keying changes this.
   *
   * <p>For example, {@code gid://shop/Product/([0-9]+)} makes {@code gid://shop/Product/65} and
   * {@code 65} one ID. A {@linkplain #withPattern pattern} sees the ID as it is written, so it must
   * allow both spellings. A placeholder in a wrapping is still a placeholder.
   *
   * @param regex up to 1,000 characters in the syntax of RE2, which runs in linear time
   * @throws IllegalArgumentException if it has no group, or needs backtracking, as a back-reference
   *     or a look-around does; if its counted repetitions come to more than about 1,000 characters;
   *     or if it has {@code (?i)} and a character beyond ASCII
   */
  public SystemRules withExtract(String regex) {
    return new SystemRules(
        new Extraction(regex),
        matching,
        placeholders,
        pattern,
        multiValued,
        refusesMergeClash,
        writers);
  }

  /**
   * Sets when two spellings are one ID. Several are applied in order. Once the system has aliases,
   * only re-keying changes this.
   *
   * <p>The order matters. Ignoring spaces and then leading zeros takes {@code 00 047} for {@code
   * 47}, while the other order leaves {@code 047}.
   */
  public SystemRules withMatching(Matching first, Matching... more) {
    List<Matching> steps =
        Stream.concat(Stream.of(first), Stream.of(more))
            .filter(step -> !requireNonNull(step, "matching").equals(Matching.EXACT))
            .toList();
    return new SystemRules(
        extraction, steps, placeholders, pattern, multiValued, refusesMergeClash, writers);
  }

  /**
   * Replaces the values that stand for "no value" and never link. The default is {@code null NULL
   * undefined NaN N/A #N/A \N [object Object]} and the all-zero UUID.
   */
  public SystemRules withPlaceholders(String... placeholders) {
    Set<String> values =
        Stream.of(placeholders)
            .map(text -> ExternalId.of(text).value())
            .collect(Collectors.toUnmodifiableSet());
    return new SystemRules(
        extraction, matching, values, pattern, multiValued, refusesMergeClash, writers);
  }

  /**
   * Sets a regular expression that the whole of each new ID must match, as it is written and before
   * any {@linkplain #withExtract extraction}. The default is none.
   *
   * @param regex 1 to 10,000 characters, with no control character and no white space at either end
   */
  public SystemRules withPattern(String regex) {
    requireStorable("pattern", regex, MAX_PATTERN_LENGTH);
    return new SystemRules(
        extraction,
        matching,
        placeholders,
        Pattern.compile(regex),
        multiValued,
        refusesMergeClash,
        writers);
  }

  /** Sets whether an entity may be given several IDs here. The default is no. */
  public SystemRules withMultiValued(boolean multiValued) {
    return new SystemRules(
        extraction, matching, placeholders, pattern, multiValued, refusesMergeClash, writers);
  }

  /** Sets whether a merge is refused when both sides have an ID here. The default is no. */
  public SystemRules withRefuseMergeClash(boolean refusesMergeClash) {
    return new SystemRules(
        extraction, matching, placeholders, pattern, multiValued, refusesMergeClash, writers);
  }

  /** Sets who may add, retire and promote aliases here. With none, the default, anyone may. */
  public SystemRules withWriters(String... actors) {
    return new SystemRules(
        extraction,
        matching,
        placeholders,
        pattern,
        multiValued,
        refusesMergeClash,
        TypeRules.actors(actors));
  }

  public Optional<String> extract() {
    return Optional.ofNullable(extraction).map(Extraction::regex);
  }

  /** The matchings in the order in which they are applied. There is at least one. */
  public List<Matching> matching() {
    return matching.isEmpty() ? List.of(Matching.EXACT) : matching;
  }

  public Set<String> placeholders() {
    return placeholders;
  }

  /**
   * Whether the ID, or what is extracted from it, is a placeholder in any spelling that the
   * built-in matchings take for one.
   */
  public boolean isPlaceholder(ExternalId id) {
    return isAmong(placeholderKeys, id.value());
  }

  /**
   * Whether look-ups ignore the ID even if it is stored. That holds for every placeholder but the
   * all-zero UUID of the default list: a map may have stored that as an ID, and nobody declared
   * that it should stop resolving.
   */
  public boolean isHidden(ExternalId id) {
    return isPlaceholder(id)
        && !(placeholders.equals(DEFAULTS.placeholders)
            && isAmong(Set.of(placeholderKey(NIL_UUID)), id.value()));
  }

  public Optional<Pattern> pattern() {
    return Optional.ofNullable(pattern);
  }

  public boolean isMultiValued() {
    return multiValued;
  }

  public boolean refusesMergeClash() {
    return refusesMergeClash;
  }

  /** Who may write aliases here; empty if anyone may. */
  public Set<String> writers() {
    return writers;
  }

  boolean comparesExactly() {
    return extraction == null && matching.isEmpty();
  }

  String extracted(String id) {
    return extraction == null ? id : extraction.apply(id);
  }

  /** The stored text would lose white space at its ends, and what is left might not compile. */
  static void requireStorable(String what, String regex, int maxLength) {
    if (!Text.checked(what, regex, maxLength).equals(regex)) {
      throw new IllegalArgumentException(
          what + " " + Text.quote(regex) + " begins or ends with white space, which no ID does");
    }
  }

  private boolean isAmong(Set<String> keys, String id) {
    return keys.contains(placeholderKey(id))
        || (extraction != null && keys.contains(placeholderKey(extraction.apply(id))));
  }

  /**
   * Nothing is extracted from a placeholder, or {@code N/A} could make one of the real ID {@code
   * A}. Nor is a user's function shown one, which it could not be expected to parse.
   */
  private String placeholderKey(String id) {
    if (matching.isEmpty()) {
      return id;
    }
    String key = id;
    for (Matching step : matching) {
      key = Objects.requireNonNullElse(step.builtInKey(key), key);
    }
    return key;
  }
}
