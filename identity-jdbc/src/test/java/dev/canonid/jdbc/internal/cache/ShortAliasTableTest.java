package dev.canonid.jdbc.internal.cache;

import static org.assertj.core.api.Assertions.assertThat;

import dev.canonid.EntityType;
import dev.canonid.SystemName;
import dev.canonid.jdbc.internal.cache.CacheSource.Entity;
import dev.canonid.jdbc.internal.cache.CacheSource.LiveAlias;
import dev.canonid.spi.AliasKey;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

final class ShortAliasTableTest {
  private static final UUID HOLDER = new UUID(-1, 1);

  @ParameterizedTest
  @ValueSource(strings = {"a", "123456789", "1234567890", "~~~~~~~~~~~~~~~~"})
  void anAliasIsFoundByNoOtherKey(String key) {
    ShortAliasTable table = tableOf(new LiveAlias("t", "web", key, key, true));
    String start = key.substring(0, key.length() - 1);
    char last = key.charAt(start.length());

    assertThat(table.survivorOf(keyOf("t", "web", key))).isEqualTo(HOLDER);
    assertThat(table.survivorOf(keyOf("u", "web", key))).isNull();
    assertThat(table.survivorOf(keyOf("t", "crm", key))).isNull();
    assertThat(List.of(start, key + last, "\0" + key, key + "\0", start + (char) (last + 128)))
        .allSatisfy(other -> assertThat(table.survivorOf(keyOf("t", "web", other))).isNull());
  }

  @ParameterizedTest
  @ValueSource(strings = {"12345678901234567", "é", "123456789é"})
  void aKeyThatDoesNotFitIsLeftOut(String key) {
    ShortAliasTable table = tableOf(new LiveAlias("t", "web", key, key, true));

    assertThat(table.survivorOf(keyOf("t", "web", key))).isNull();
  }

  @Test
  void anAliasWithItsOwnSpellingIsLeftOut() {
    ShortAliasTable table = tableOf(new LiveAlias("t", "web", "a", "A", true));

    assertThat(table.survivorOf(keyOf("t", "web", "a"))).isNull();
  }

  @Test
  void itHoldsMostAliasesUnlessMemoryIsShort() {
    long needed = numbered(Long.MAX_VALUE).bytes();
    PackedEntities tight = numbered(needed * 3 / 2);

    assertThat(countFound(new ShortAliasTable(numbered(needed * 3)))).isGreaterThan(6_500);
    assertThat(countFound(new ShortAliasTable(tight))).isLessThan(10);
    assertThat(tight.bytes()).isEqualTo(needed);
  }

  private static long countFound(ShortAliasTable table) {
    return IntStream.range(0, 10_000)
        .filter(n -> Objects.equals(table.survivorOf(keyOf("t", "web", "k" + n)), new UUID(n, n)))
        .count();
  }

  private static PackedEntities numbered(long maxBytes) {
    PackedEntities entities = new PackedEntities(maxBytes);
    for (int n = 0; n < 10_000; n++) {
      LiveAlias alias = new LiveAlias("t", "web", "k" + n, "k" + n, true);
      entities.append(new Entity(new UUID(n, n), List.of(), List.of(alias)));
    }
    return entities;
  }

  /** A table this small searches all its slots for every key. */
  private static ShortAliasTable tableOf(LiveAlias alias) {
    PackedEntities entities = new PackedEntities(Long.MAX_VALUE);
    entities.append(new Entity(HOLDER, List.of(), List.of(alias)));
    return new ShortAliasTable(entities);
  }

  private static AliasKey keyOf(String type, String system, String key) {
    return new AliasKey(EntityType.of(type), SystemName.of(system), key);
  }
}
