package dev.canonid.json;

import static java.util.Objects.requireNonNull;

import dev.canonid.CanonicalId;
import dev.canonid.ExternalId;
import dev.canonid.Identities;
import dev.canonid.TypeMismatchException;
import dev.canonid.adapter.LegacyAdapter;
import dev.canonid.adapter.UnmappedException;
import dev.canonid.adapter.UnmappedException.Miss;
import dev.canonid.json.JsonDocument.IdToken;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.regex.Pattern;
import tools.jackson.core.io.JsonStringEncoder;

/**
 * Rewrites the IDs in a JSON document, and leaves every other byte as it is.
 * <!-- snippet: javadoc-json -->
 *
 * <pre>{@code
 * JsonTranslator orders =
 *     JsonTranslator.builder()
 *         .at("/buyer", customers)
 *         .at("/delivery/recipient", customers)
 *         .build();
 * byte[] forTheErp = orders.toLegacy(json);
 * }</pre>
 *
 * <p>A document is UTF-8, with or without a byte-order mark. It may have 16 MiB, 200 levels of
 * nesting and 100,000 IDs. It is checked in full before the map is asked, and each adapter is then
 * asked once for all of its IDs. A translation only reads the map, so it may be repeated freely.
 *
 * <p>Instances are immutable, and as thread-safe as their adapters.
 */
public final class JsonTranslator {
  private static final Pattern JSON_NUMBER =
      Pattern.compile("-?(0|[1-9][0-9]*)(\\.[0-9]+)?([eE][+-]?[0-9]+)?");

  private final List<IdPath> paths;

  private JsonTranslator(List<IdPath> paths) {
    this.paths = List.copyOf(paths);
  }

  public static Builder builder() {
    return new Builder();
  }

  /** Returns this translator over another view of the map, such as one inside a transaction. */
  public JsonTranslator using(Identities view) {
    // Paths that share an adapter must go on sharing one, or each would cost a round trip.
    Map<LegacyAdapter, LegacyAdapter> moved = new HashMap<>();
    return new JsonTranslator(
        paths.stream()
            .map(path -> path.with(moved.computeIfAbsent(path.adapter(), old -> old.using(view))))
            .toList());
  }

  /**
   * Returns the document with each canonical ID replaced by the legacy system's.
   *
   * @throws UnmappedException with every entity that has no legacy ID, of all the adapters
   * @throws TypeMismatchException if an ID is of another type than its path's adapter
   * @throws IllegalArgumentException if the document is not JSON or is past a limit, if a path
   *     holds something other than a canonical ID or {@code null}, or if a path wants a number and
   *     the legacy ID is not one. The message names the place.
   */
  public byte[] toLegacy(byte[] json) {
    JsonDocument document = JsonDocument.read(json, paths);
    List<CanonicalId> asked = parseIds(document, CanonicalId::parse);
    List<ExternalId> answers = lookUp(document, asked, LegacyAdapter::toLegacyAll);
    return document.rewrite(i -> legacyJson(document, document.ids().get(i), answers.get(i)));
  }

  /**
   * Returns the document with each legacy ID replaced by the canonical one, as a string. A legacy
   * ID may be a string or a number, which is taken as it is written, so {@code 1.50} is not the ID
   * {@code 1.5}.
   *
   * @throws UnmappedException with every ID that no entity holds, of all the adapters
   * @throws IllegalArgumentException if the document is not JSON or is past a limit, or if a path
   *     holds something other than an ID or {@code null}. The message names the place.
   */
  public byte[] toCanonical(byte[] json) {
    JsonDocument document = JsonDocument.read(json, paths);
    List<ExternalId> asked = parseIds(document, ExternalId::of);
    List<CanonicalId> answers = lookUp(document, asked, LegacyAdapter::toCanonicalAll);
    return document.rewrite(i -> "\"" + answers.get(i) + "\"");
  }

  private static <K> List<K> parseIds(JsonDocument document, Function<String, K> parse) {
    List<K> parsed = new ArrayList<>(document.ids().size());
    for (IdToken id : document.ids()) {
      try {
        parsed.add(parse.apply(id.text()));
      } catch (IllegalArgumentException e) {
        throw new IllegalArgumentException(document.placeOf(id) + ": " + e.getMessage(), e);
      }
    }
    return parsed;
  }

  /** Asks each adapter once. Both lists are in the order of the document's IDs. */
  private static <K, V> List<V> lookUp(
      JsonDocument document, List<K> asked, BiFunction<LegacyAdapter, List<K>, Map<K, V>> call) {
    List<IdToken> ids = document.ids();
    Map<LegacyAdapter, List<Integer>> indexes = new LinkedHashMap<>();
    for (int i = 0; i < ids.size(); i++) {
      indexes.computeIfAbsent(ids.get(i).path().adapter(), adapter -> new ArrayList<>()).add(i);
    }
    Map<LegacyAdapter, Map<K, V>> found = new HashMap<>();
    List<Miss> misses = new ArrayList<>();
    indexes.forEach(
        (adapter, its) -> {
          List<K> keys = its.stream().map(asked::get).toList();
          try {
            found.put(adapter, call.apply(adapter, keys));
          } catch (UnmappedException e) {
            misses.addAll(e.misses());
          } catch (TypeMismatchException e) {
            throw e.at(document.placeOf(ids.get(its.get(keys.indexOf(e.id())))));
          }
        });
    if (!misses.isEmpty()) {
      throw new UnmappedException(misses);
    }
    List<V> answers = new ArrayList<>(ids.size());
    for (int i = 0; i < ids.size(); i++) {
      Map<K, V> ofAdapter = requireNonNull(found.get(ids.get(i).path().adapter()));
      answers.add(requireNonNull(ofAdapter.get(asked.get(i))));
    }
    return answers;
  }

  private static String legacyJson(JsonDocument document, IdToken place, ExternalId id) {
    if (!place.path().numeric()) {
      StringBuilder string = new StringBuilder("\"");
      JsonStringEncoder.getInstance().quoteAsString(id.value(), string);
      return string.append('"').toString();
    }
    if (!JSON_NUMBER.matcher(id.value()).matches()) {
      throw new IllegalArgumentException(
          "%s: the legacy ID \"%s\" cannot be written as a JSON number."
              .formatted(document.placeOf(place), id));
    }
    return id.value();
  }

  /**
   * Collects the paths of one kind of document. A path is a JSON Pointer, in which a step of {@code
   * *} stands for every element of an array or member of an object. Write {@code ~1} for a slash in
   * a name, and {@code ~0} for a tilde. A document that has a single element in place of a path's
   * list is refused.
   */
  public static final class Builder {
    private final List<IdPath> paths = new ArrayList<>();

    private Builder() {}

    /**
     * Has the adapter translate the IDs at a path. A document may lack the path, or have {@code
     * null} there. Paths that are given the same adapter instance share its round trip.
     *
     * @throws IllegalArgumentException if the path is no JSON Pointer, or if it could name a value
     *     that an earlier path names, or one inside or around that
     */
    public Builder at(String path, LegacyAdapter adapter) {
      return add(path, adapter, false);
    }

    /**
     * Does {@link #at}, and has {@link JsonTranslator#toLegacy} write the legacy IDs at this path
     * as JSON numbers. An ID such as {@code 007} is then refused, since no number is written so.
     */
    public Builder atNumber(String path, LegacyAdapter adapter) {
      return add(path, adapter, true);
    }

    /**
     * Returns a translator for the paths given so far.
     *
     * @throws IllegalStateException if there is none
     */
    public JsonTranslator build() {
      if (paths.isEmpty()) {
        throw new IllegalStateException("a translator needs at least one path; add one with at()");
      }
      return new JsonTranslator(paths);
    }

    private Builder add(String pointer, LegacyAdapter adapter, boolean numeric) {
      IdPath path =
          IdPath.parse(
              requireNonNull(pointer, "path"), requireNonNull(adapter, "adapter"), numeric);
      for (IdPath earlier : paths) {
        if (path.overlaps(earlier)) {
          throw new IllegalArgumentException(
              "paths \"%s\" and \"%s\" overlap".formatted(earlier.pointer(), pointer));
        }
      }
      paths.add(path);
      return this;
    }
  }
}
