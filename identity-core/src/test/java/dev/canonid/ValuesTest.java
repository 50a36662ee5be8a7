package dev.canonid;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.quicktheories.QuickTheory.qt;
import static org.quicktheories.generators.SourceDSL.longs;
import static org.quicktheories.generators.SourceDSL.strings;

import java.math.BigInteger;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.quicktheories.QuickTheory;

final class ValuesTest {
  private static final String CROCKFORD = "0123456789ABCDEFGHJKMNPQRSTVWXYZ";

  private final QuickTheory theory = qt().withFixedSeed(1).withExamples(500);

  @Test
  void generatedIdsAreVersionSevenAndRise() {
    List<UUID> ids = Stream.generate(() -> CanonicalId.generate().value()).limit(10_000).toList();

    assertThat(ids).isSorted().allMatch(id -> id.version() == 7);
    assertThat(Set.copyOf(ids)).hasSameSizeAs(ids);
  }

  @Test
  void anyIdIsReadFromItsUuidAndItsUlidInEitherCase() {
    theory
        .forAll(longs().all(), longs().all())
        .checkAssert(
            (high, low) -> {
              CanonicalId id = new CanonicalId(new UUID(high, low));
              for (String text : List.of(id.toString(), ulid(id))) {
                assertThat(CanonicalId.of(text)).isEqualTo(id);
                assertThat(CanonicalId.parse(text.toUpperCase(Locale.ROOT))).isEqualTo(id);
                assertThat(CanonicalId.parse(" " + text.toLowerCase(Locale.ROOT) + "\n"))
                    .isEqualTo(id);
              }
            });
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "10482",
        "1-1-1-1-1",
        "f47ac10b58cc4372a5670e02b2c3d479",
        "81ARZ3NDEKTSV4RRFFQ69G5FAV",
        "01ARZ3NDEKTSV4RRFFQ69G5FAU"
      })
  void otherTextIsNoCanonicalId(String text) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> CanonicalId.parse(text))
        .withMessageContaining("neither a UUID nor a ULID");
  }

  @Test
  void textIsRefusedOrKeptWholeAndReadsBackAsItself() {
    theory
        .forAll(strings().allPossible().ofLengthBetween(0, 8))
        .checkAssert(
            text -> {
              Throwable refusal = catchThrowable(() -> Alias.of(text, text, text));
              if (refusal != null) {
                assertThat(refusal)
                    .isInstanceOf(IllegalArgumentException.class)
                    .message()
                    .doesNotContainPattern("\\p{Cc}");
                return;
              }
              Alias alias = Alias.of(text, text, text);
              assertThat(text).contains(alias.externalId().value());
              assertThat(
                      Alias.of(
                          alias.entityType().value(),
                          alias.systemName().value(),
                          alias.externalId().value()))
                  .isEqualTo(alias);
            });
  }

  @ParameterizedTest
  @CsvSource({
    "0, control character U+0000",
    "10, control character U+000A",
    "133, control character U+0085",
    "55296, unpaired surrogate U+D800"
  })
  void unprintableCharacterIsRefusedByName(int character, String message) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> ExternalId.of("a" + (char) character + "b"))
        .withMessageContaining(message);
  }

  @Test
  void blankAndOverlongValuesAreRefusedByName() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> ExternalId.of(" \u00a0"))
        .withMessage("external ID is blank");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> EntityType.of(""))
        .withMessage("entity type is blank");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> SystemName.of("s".repeat(51)))
        .withMessageContaining("the limit is 50");
    assertThat(catchThrowable(() -> ExternalId.of("x".repeat(1_000_000))))
        .message()
        .hasSizeLessThan(120);
  }

  @Test
  void ignoringCaseAgreesWithEqualsIgnoreCase() {
    Rules rules = Rules.parse("t.s.matching = ignore-case");
    theory
        .forAll(strings().betweenCodePoints(0xC0, 0x58F).ofLengthBetween(1, 4))
        .checkAssert(
            text -> {
              for (String other :
                  List.of(
                      text.toUpperCase(Locale.ROOT), text.toLowerCase(Locale.ROOT), text + "x")) {
                assertThat(
                        rules
                            .matchKey(Alias.of("t", "s", text))
                            .equals(rules.matchKey(Alias.of("t", "s", other))))
                    .isEqualTo(text.equalsIgnoreCase(other));
              }
            });
  }

  @Test
  void ignoringLeadingZerosGivesTheNumber() {
    Rules rules = Rules.parse("t.s.matching = ignore-leading-zeros");
    theory
        .forAll(strings().betweenCodePoints('0', '2').ofLengthBetween(1, 6))
        .check(
            digits ->
                rules
                    .matchKey(Alias.of("t", "s", digits))
                    .equals(new BigInteger(digits).toString()));
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 10_001})
  void batchSizeOutOfRangeIsRefused(int rows) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> LoadOptions.joining().withBatchSize(rows));
  }

  private static String ulid(CanonicalId id) {
    BigInteger number = new BigInteger(id.toString().replace("-", ""), 16);
    StringBuilder text = new StringBuilder();
    for (int shift = 125; shift >= 0; shift -= 5) {
      text.append(CROCKFORD.charAt(number.shiftRight(shift).intValue() & 31));
    }
    return text.toString();
  }
}
