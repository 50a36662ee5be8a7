package dev.canonid.contract;

import static org.assertj.core.api.Assertions.assertThat;

import dev.canonid.Alias;
import dev.canonid.AliasConflictException;
import dev.canonid.CanonicalId;
import dev.canonid.EntityIdentity;
import dev.canonid.LoadOptions;
import dev.canonid.RuleViolationException;
import dev.canonid.TypeMismatchException;
import java.util.List;
import java.util.Set;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Writes that meet. Whichever wins, the outcome is one that taking turns would have given. */
abstract class RaceContract extends Topic {
  private static final int ROUNDS = 15;

  RaceContract(StoreContract store) {
    super(store);
  }

  @Test
  void eightWhoRegisterOneAliasGetOneEntityAndLeaveNoOrphan() {
    rounds(
        n -> {
          List<Object> ids = Race.run(8, i -> () -> map.register(a("crm:" + n)));
          assertThat(ids).containsOnly(map.resolve(a("crm:" + n)).orElseThrow());
        });

    assertThat(steward.stats().entities()).isEqualTo(ROUNDS);
    assertThat(journal()).hasSize(ROUNDS);
  }

  @Test
  void bulkRegistrationsInOppositeOrdersAgree() {
    rounds(
        n -> {
          List<Alias> up = List.of(a("crm:" + n), a("sap:" + n), a("web:" + n));
          List<Alias> down = List.of(up.get(2), up.get(1), up.get(0));
          assertThat(Race.run(() -> map.registerAll(up), () -> map.registerAll(down)))
              .containsOnly(map.resolveAll(up));
        });

    assertThat(steward.stats().entities()).isEqualTo(3 * ROUNDS);
  }

  @Test
  void oneAliasGivenToSeveralEntitiesHasOneWinner() {
    rounds(
        n -> {
          List<CanonicalId> ids =
              List.of(entity("crm:a" + n), entity("crm:b" + n), CanonicalId.generate());
          assertOneWinner(
              Race.run(3, i -> () -> map.alias(ids.get(i), a("web:" + n))),
              AliasConflictException.class);
        });
  }

  @Test
  void twoIdsForOneSingleValuedSystemHaveOneWinner() {
    rounds(
        n -> {
          CanonicalId id = entity("crm:" + n);
          assertOneWinner(
              Race.run(3, i -> () -> map.alias(id, a("web:" + n + "-" + i))),
              AliasConflictException.class);
        });
  }

  @Test
  void severalWhoAdoptOneIdAllAddToIt() {
    rounds(
        n -> {
          CanonicalId id = CanonicalId.generate();
          assertThat(Race.run(4, i -> () -> map.alias(id, a("system" + i / 2 + ":" + n))))
              .hasOnlyElementsOfType(EntityIdentity.class);
          assertThat(aliasesOf(id)).hasSize(2);
        });
  }

  @Test
  void idAdoptedAsTwoTypesGetsOne() {
    rounds(
        n -> {
          CanonicalId id = CanonicalId.generate();
          assertOneWinner(
              Race.run(2, i -> () -> map.alias(id, Alias.of("type" + i, "system" + i, "" + n))),
              TypeMismatchException.class);
        });
  }

  @Test
  void aliasThatMeetsAMergeEndsUpWithTheSurvivor() {
    rounds(
        n -> {
          CanonicalId a = entity("crm:a" + n);
          CanonicalId b = entity("crm:b" + n);
          Race.run(() -> map.merge(a, b), () -> map.alias(b, a("web:" + n)));
          assertThat(map.resolve(a("web:" + n))).contains(a);
        });
  }

  @Test
  void aliasThatMeetsAnUnmergeStaysWithTheIdItCameThrough() {
    rounds(
        n -> {
          CanonicalId b =
              map.merge(entity("crm:a" + n), entity("crm:b" + n)).merged().orElseThrow();
          Race.run(() -> steward.unmerge(b), () -> map.alias(b, a("web:" + n)));
          assertThat(map.resolve(a("web:" + n))).contains(b);
        });
  }

  @Test
  void aliasThatMeetsAnErasureDoesNotOutliveIt() {
    rounds(
        n -> {
          CanonicalId id = entity("crm:" + n);
          Race.run(() -> steward.erase(id), () -> map.alias(id, a("web:" + n)));
        });

    assertThat(steward.stats().aliases()).isZero();
  }

  @Test
  void mergesThatCrossOrFormARingLeaveOneSurvivor() {
    rounds(
        n -> {
          int size = 2 + n % 3;
          List<CanonicalId> ring =
              IntStream.range(0, size).mapToObj(i -> entity("crm:" + n + "-" + i)).toList();
          List<Object> changed =
              Race.run(size, i -> () -> map.merge(ring.get(i), ring.get((i + 1) % size)).changed());
          assertThat(changed).containsOnlyOnce(false);
          assertThat(aliasesOf(ring.get(0))).hasSize(size);
        });
  }

  @Test
  void ofTwoMergesThatWouldJoinEntitiesKeptApartOneIsRefused() {
    rounds(
        n -> {
          List<CanonicalId> ids =
              List.of(entity("crm:a" + n), entity("crm:b" + n), entity("crm:c" + n));
          steward.keepApart(ids.get(0), ids.get(1));
          assertOneWinner(
              Race.run(2, i -> () -> map.merge(ids.get(2), ids.get(i))),
              RuleViolationException.class);
        });
  }

  @Test
  void racingWritersDoNotPassTheCap() {
    rule("customer.cap = 2");
    rounds(
        n -> {
          CanonicalId id = entity("crm:" + n);
          assertOneWinner(
              Race.run(3, i -> () -> map.alias(id, a("system" + i + ":" + n))),
              RuleViolationException.class);
        });
  }

  @Test
  void oneSplitMadeTwiceGivesOneEntity() {
    rounds(
        n -> {
          CanonicalId id = entity("crm:" + n, "web:" + n);
          assertThat(Race.run(2, i -> () -> steward.split(id, Set.of(a("web:" + n)))))
              .containsOnly(map.resolve(a("web:" + n)).orElseThrow());
        });
  }

  @Test
  void twoLoadsOfOneTableMakeEachEntityOnce() {
    String[] lines =
        IntStream.range(0, 40).mapToObj(i -> "crm:" + i + " web:" + i).toArray(String[]::new);

    List<Object> complete =
        Race.run(
            2,
            i ->
                () ->
                    steward
                        .load(
                            LoadContract.rows(lines),
                            LoadOptions.joining().withBatchSize(5 + 7 * i))
                        .isComplete());

    assertThat(complete).containsOnly(true);
    assertThat(steward.stats().entities()).isEqualTo(40);
  }

  private static void rounds(IntConsumer round) {
    IntStream.range(0, ROUNDS).forEach(round);
  }

  private static void assertOneWinner(List<Object> outcomes, Class<?> refusal) {
    assertThat(outcomes)
        .filteredOn(outcome -> !refusal.isInstance(outcome))
        .singleElement()
        .isNotInstanceOf(Exception.class);
  }
}
