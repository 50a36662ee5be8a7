package dev.canonid.jdbc.internal.cache;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.canonid.CanonicalId;
import dev.canonid.EntityIdentity;
import dev.canonid.EntityType;
import dev.canonid.SystemName;
import dev.canonid.jdbc.internal.cache.CacheSource.Entity;
import dev.canonid.jdbc.internal.cache.CacheSource.LiveAlias;
import dev.canonid.spi.AliasKey;
import dev.canonid.spi.Lookups.Holder;
import dev.canonid.spi.Lookups.Translation;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

final class PackedMapTest {
  private static final SystemName WEB = SystemName.of("web");

  private final PackedMap map = new PackedMap(new PackedEntities(Long.MAX_VALUE));

  @Test
  void agreesWithANaiveModelWhileItGrowsAndIsRepacked() {
    Random random = new Random(1);
    Map<Object, Entity> model = new HashMap<>();
    int keys = 6_000;
    for (int step = 1; step <= 60_000; step++) {
      UUID id = id(random.nextInt(keys));
      if (random.nextInt(8) == 0) {
        map.remove(new CanonicalId(id));
        evict(model, id);
      } else {
        List<LiveAlias> aliases =
            random
                .ints(0, keys)
                .distinct()
                .limit(random.nextInt(3))
                .mapToObj(n -> alias(n))
                .toList();
        List<UUID> merged =
            random.nextBoolean() ? List.of() : List.of(id(keys + random.nextInt(keys)));
        Entity entity = new Entity(id, merged, aliases);
        map.put(entity);
        keysOf(entity).forEach(key -> evict(model, key));
        keysOf(entity).forEach(key -> model.put(key, entity));
      }
      if (step % 5_000 == 0) {
        assertThat(map.size()).isEqualTo(model.size());
        for (int n = 0; n < 2 * keys; n++) {
          Entity holder = model.get(alias(n));
          assertThat(map.holder(keyOf(alias(n))))
              .isEqualTo(
                  holder == null
                      ? null
                      : new Holder(new CanonicalId(holder.survivor()), alias(n).spelling()));
          Entity family = model.get(id(n));
          assertThat(map.survivor(new CanonicalId(id(n))))
              .isEqualTo(family == null ? null : new CanonicalId(family.survivor()));
        }
      }
    }
  }

  @Test
  void churnDoesNotMakeItGrow() {
    IntStream.range(0, 10_000).forEach(n -> map.put(entity(n, alias(n))));
    long filled = map.bytes();
    for (int n = 0; n < 200_000; n++) {
      map.put(entity(n % 10_000, alias(n % 10_000)));
      assertThat(map.bytes()).isLessThan(filled * 7 / 4);
    }
  }

  @Test
  void holdsAnEntityLargerThanAPageAndTheLongestIds() {
    LiveAlias longest = new LiveAlias("t", "web", "😀".repeat(255), "😁".repeat(255), true);
    List<LiveAlias> aliases = new ArrayList<>(List.of(longest));
    IntStream.range(0, 20_000).forEach(n -> aliases.add(alias(n)));
    map.put(entity(1, new LiveAlias("t", "crm", "before", "before", true)));
    map.put(new Entity(id(2), List.of(id(3)), aliases));
    map.put(entity(4, new LiveAlias("t", "crm", "after", "after", true)));

    assertThat(map.identities(new CanonicalId(id(3)))).hasSize(20_001);
    assertThat(map.translation(keyOf(alias(19_999)), WEB).target().value())
        .isEqualTo(longest.spelling());
    assertThat(map.identities(new CanonicalId(id(1)))).hasSize(1);
    assertThat(map.identities(new CanonicalId(id(4)))).hasSize(1);
  }

  /** A slot has room for only a short distance from the survivor. */
  @Test
  void anEntryAtAnyDistanceLeadsToItsSurvivor() {
    for (int n = 1; n < 600; n++) {
      String padding = "x".repeat(n);
      LiveAlias probe = new LiveAlias("t", "web", "key" + n, "key" + n, true);
      map.put(entity(n, new LiveAlias("t", "crm", padding, padding, true), probe));
      assertThat(map.holder(keyOf(probe))).isEqualTo(new Holder(new CanonicalId(id(n)), "key" + n));
    }
  }

  @Test
  void theTextOfARemovedEntityIsOverwrittenInEveryArrayThatHeldIt() throws Exception {
    LiveAlias secret = new LiveAlias("t", "crm", "secret-key", "SECRET-SPELLING", true);
    map.put(entity(0, secret));
    List<byte[]> everUsed = new ArrayList<>(pages());
    map.put(entity(0, secret, alias(0)));
    IntStream.range(1, 2_000).forEach(n -> map.put(entity(n, alias(n))));
    assertThat(pages()).as("repacked").noneMatch(page -> page == everUsed.get(0));
    everUsed.addAll(pages());
    assertThat(textOf(everUsed)).contains("secret-key", "SECRET-SPELLING");

    map.remove(new CanonicalId(id(0)));

    assertThat(textOf(everUsed).toLowerCase(Locale.ROOT).contains("secret")).isFalse();
  }

  @Test
  void theKeyOfAShortAliasIsOverwrittenWhenItIsRemovedOrRepacked() throws Exception {
    PackedEntities entities = new PackedEntities(Long.MAX_VALUE);
    entities.append(entity(1, alias(6)));
    entities.append(entity(2, alias(7)));
    PackedMap filled = new PackedMap(entities);
    AtomicLongArray words = (AtomicLongArray) field(field(filled, "shortAliases"), "words");
    assertThat(keyWordsIn(words)).isEqualTo(4);

    filled.remove(new CanonicalId(id(1)));
    assertThat(keyWordsIn(words)).isEqualTo(2);
    assertThat(filled.holder(keyOf(alias(6)))).isNull();

    IntStream.range(8, 2_000).forEach(n -> filled.put(entity(n, alias(n))));
    assertThat(keyWordsIn(words)).isZero();

    words = (AtomicLongArray) field(field(filled, "shortAliases"), "words");
    assertThat(keyWordsIn(words)).isPositive();
    filled.wipe();
    assertThat(keyWordsIn(words)).isZero();
  }

  @Test
  void neverTakesMoreThanItsLimit() {
    PackedMap small = new PackedMap(new PackedEntities(500_000));
    assertThatExceptionOfType(MapTooLargeException.class)
        .isThrownBy(() -> IntStream.range(0, 20_000).forEach(n -> small.put(entity(n, alias(n)))))
        .withMessageContaining("share of the heap");
    assertThat(small.bytes()).isBetween(300_000L, 500_000L);
  }

  /** Every text of one version of the entity ends in that version's number. */
  @Test
  void noReaderSeesTwoVersionsInOneAnswer() {
    AtomicBoolean done = new AtomicBoolean();
    AtomicInteger answers = new AtomicInteger();
    AliasKey key = new AliasKey(EntityType.of("t"), SystemName.of("crm"), "key");
    CompletableFuture<Void> reader =
        CompletableFuture.runAsync(
            () -> {
              while (!done.get()) {
                Translation found = map.translation(key, WEB);
                if (found != null) {
                  long version = found.holder().survivor().value().getLeastSignificantBits();
                  assertThat(found.holder().spelling()).isEqualTo("crm-" + version);
                  assertThat(found.target().value()).isEqualTo("web-" + version);
                  answers.incrementAndGet();
                }
                List<EntityIdentity> all = map.identities(new CanonicalId(id(0)));
                if (all != null) {
                  long version = all.get(0).canonicalId().value().getLeastSignificantBits();
                  assertThat(all)
                      .extracting(identity -> identity.externalId().value())
                      .containsExactly("crm-" + version, "web-" + version);
                }
              }
            },
            task -> new Thread(task).start());
    for (int version = 1;
        !reader.isDone() && (version < 300_000 || answers.get() < 1_000);
        version++) {
      LiveAlias crm = new LiveAlias("t", "crm", "key", "crm-" + version, true);
      LiveAlias web = new LiveAlias("t", "web", "web-" + version, "web-" + version, true);
      map.put(new Entity(id(version), List.of(id(0)), List.of(crm, web)));
    }
    done.set(true);
    reader.join();
  }

  private List<byte[]> pages() throws ReflectiveOperationException {
    PackedIndex index = (PackedIndex) field(map, "index");
    return Arrays.stream((byte[][]) field(index.entities(), "pages"))
        .filter(Objects::nonNull)
        .toList();
  }

  /** The first two of a slot's four words hold its key. */
  private static long keyWordsIn(AtomicLongArray words) {
    return IntStream.range(0, words.length()).filter(i -> i % 4 < 2 && words.get(i) != 0).count();
  }

  private static Object field(Object owner, String name) throws ReflectiveOperationException {
    Field field = owner.getClass().getDeclaredField(name);
    field.setAccessible(true);
    return field.get(owner);
  }

  private static String textOf(List<byte[]> pages) {
    return String.join("", pages.stream().map(page -> new String(page, ISO_8859_1)).toList());
  }

  private static void evict(Map<Object, Entity> model, Object key) {
    if (model.containsKey(key)) {
      keysOf(model.get(key)).forEach(model::remove);
    }
  }

  private static List<Object> keysOf(Entity entity) {
    List<Object> keys = new ArrayList<>(List.of(entity.survivor()));
    keys.addAll(entity.mergedIds());
    keys.addAll(entity.aliases());
    return keys;
  }

  private static Entity entity(int number, LiveAlias... aliases) {
    return new Entity(id(number), List.of(), List.of(aliases));
  }

  private static UUID id(int number) {
    return new UUID(7, number);
  }

  /** Six neighbours share their key, and differ in their type or their system. Half are ASCII. */
  private static LiveAlias alias(int number) {
    String key = (number / 6 % 2 == 0 ? "ü" : "u") + number / 6;
    return new LiveAlias(
        "type" + number % 2, "system" + number % 3, key, number % 5 == 0 ? "Ü" + key : key, false);
  }

  private static AliasKey keyOf(LiveAlias alias) {
    return new AliasKey(EntityType.of(alias.type()), SystemName.of(alias.system()), alias.key());
  }
}
