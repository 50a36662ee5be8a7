package dev.canonid.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.canonid.Alias;
import dev.canonid.AliasConflictException;
import dev.canonid.CanonicalId;
import dev.canonid.EntityIdentity;
import dev.canonid.EntityStatus;
import dev.canonid.EntityType;
import dev.canonid.RuleViolationException.Rule;
import dev.canonid.Rules;
import dev.canonid.TypeMismatchException;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Registering, aliasing and looking up. */
abstract class MappingContract extends Topic {
  MappingContract(StoreContract store) {
    super(store);
  }

  @Test
  void registerCreatesOnceAndThenResolves() {
    CanonicalId id = map.register(a("crm:1"));

    assertThat(id.value().version()).isEqualTo(7);
    assertThat(map.resolve(a("crm:1"))).contains(id);
    assertThat(map.resolve(id)).contains(id);
    assertThat(steward.status(id)).isEqualTo(EntityStatus.LIVE);
    assertChangesNothing(() -> assertThat(map.register(a("crm:1"))).isEqualTo(id));
  }

  @Test
  void canonicalIdIsNotDerivedFromTheAlias() {
    CanonicalId first = entity("crm:1");
    start(Rules.defaults());

    assertThat(entity("crm:1")).isNotEqualTo(first);
  }

  @Test
  void sameTextInAnotherSystemOrTypeIsAnotherEntity() {
    assertThat(List.of(entity("crm:1"), entity("web:1"), order("1"))).doesNotHaveDuplicates();
  }

  @Test
  void whatIsUnknownReadsAsAbsent() {
    CanonicalId unknown = CanonicalId.generate();

    assertThat(map.resolve(a("crm:1"))).isEmpty();
    assertThat(map.resolve(unknown)).isEmpty();
    assertThat(map.translate(a("crm:1"), WEB)).isEmpty();
    assertThat(map.externalId(unknown, CRM)).isEmpty();
    assertThat(map.identityOf(unknown, CRM)).isEmpty();
    assertThat(map.identitiesOf(unknown)).isEmpty();
    assertThat(steward.status(unknown)).isEqualTo(EntityStatus.UNKNOWN);
    assertThat(steward.tree(unknown)).isEmpty();
    assertThat(steward.history(unknown)).isEmpty();
  }

  @Test
  void aliasLinksSystemsInBothDirections() {
    CanonicalId id = entity("crm:1");
    assertThat(map.translate(a("crm:1"), WEB)).isEmpty();

    EntityIdentity added = map.alias(id, a("web:w"));

    assertThat(added).isEqualTo(new EntityIdentity(id, CUSTOMER, WEB, id("w")));
    assertThat(map.identityOf(id, WEB)).contains(added);
    assertThat(map.externalId(id, WEB)).contains(id("w"));
    assertThat(map.translate(a("crm:1"), WEB)).contains(id("w"));
    assertThat(map.translate(a("web:w"), CRM)).contains(id("1"));
  }

  @Test
  void aliasAdoptsAnIdThatAnotherSystemMinted() {
    CanonicalId minted = CanonicalId.parse("f47ac10b-58cc-4372-a567-0e02b2c3d479");

    map.alias(minted, a("crm:1"));

    assertThat(map.register(a("crm:1"))).isEqualTo(minted);
    assertThat(steward.status(minted)).isEqualTo(EntityStatus.LIVE);
  }

  @Test
  void refusedAdoptionLeavesTheIdUnknown() {
    entity("crm:1");
    CanonicalId minted = CanonicalId.generate();

    refused(AliasConflictException.class, () -> map.alias(minted, a("crm:1")));

    assertThat(steward.status(minted)).isEqualTo(EntityStatus.UNKNOWN);
  }

  @Test
  void nilUuidIsNeverAdopted() {
    refused(Rule.PLACEHOLDER, () -> map.alias(new CanonicalId(new UUID(0, 0)), a("crm:1")));
  }

  @Test
  void aliasOfAnotherEntityIsAConflictThatNamesItsHolder() {
    CanonicalId first = entity("crm:1", "idp:7");
    CanonicalId second = entity("crm:2");

    AliasConflictException conflict =
        refused(AliasConflictException.class, () -> map.alias(second, a("idp:7")));

    assertThat(conflict.currentOwner()).isEqualTo(first);
    assertThat(conflict.requestedOwner()).isEqualTo(second);
    assertThat(conflict.alias()).isEqualTo(a("idp:7"));
    assertThat(conflict).hasMessageContainingAll("idp:7", first.toString(), second.toString());
    assertChangesNothing(() -> map.alias(first, a("idp:7")));
  }

  @Test
  void secondIdInASingleValuedSystemIsAConflict() {
    CanonicalId id = entity("crm:1");

    AliasConflictException conflict =
        refused(AliasConflictException.class, () -> map.alias(id, a("crm:2")));

    assertThat(conflict.existing().alias()).isEqualTo(a("crm:1"));
    assertThat(conflict.currentOwner()).isEqualTo(id);
  }

  @Test
  void aliasOfAnotherTypeIsRefused() {
    CanonicalId order = order("1");

    TypeMismatchException mismatch =
        refused(TypeMismatchException.class, () -> map.alias(order, a("web:w")));

    assertThat(mismatch.id()).isEqualTo(order);
    assertThat(mismatch.actual()).isEqualTo(EntityType.of("order"));
    assertThat(mismatch.expected()).isEqualTo(CUSTOMER);
  }

  @Test
  void identitiesAreListedBySystemThenPrimaryThenAge() {
    rule("customer.web.multi-valued = true");
    CanonicalId id = entity("web:z", "web:a", "web:m", "crm:1");
    assertThat(map.externalId(id, WEB)).contains(id("z"));

    steward.makePrimary(id, a("web:m"));

    assertThat(aliasesOf(id)).containsExactly("crm:1", "web:m", "web:z", "web:a");
  }

  @Test
  void bulkReadsKeepTheOrderAskedAndLeaveOutTheUnknown() {
    CanonicalId one = entity("crm:1", "web:x");
    CanonicalId two = entity("crm:2", "web:y");
    CanonicalId lacking = entity("crm:3");

    assertThat(
            map.resolveAll(List.of(a("crm:2"), a("crm:9"), a("web:x"), a("crm:2"), a("crm:null"))))
        .containsExactly(Map.entry(a("crm:2"), two), Map.entry(a("web:x"), one));
    assertThat(map.externalIds(List.of(two, lacking, CanonicalId.generate(), one, two), WEB))
        .containsExactly(Map.entry(two, id("y")), Map.entry(one, id("x")));
    assertThat(map.resolveAll(List.of())).isEmpty();
    assertThat(map.externalIds(List.of(), WEB)).isEmpty();
  }

  @Test
  void survivorsKeepTheOrderAskedAndLeaveOutTheUnknownAndTheErased() {
    CanonicalId kept = entity("crm:1");
    CanonicalId merged = entity("crm:2");
    CanonicalId erased = entity("crm:3");
    List<CanonicalId> ids = List.of(merged, erased, CanonicalId.generate(), kept, merged);
    assertThat(map.survivorsOf(ids).values()).containsExactly(merged, erased, kept);

    map.merge(kept, merged);
    map.steward().erase(erased);
    assertThat(map.survivorsOf(ids))
        .containsExactly(Map.entry(merged, kept), Map.entry(kept, kept));

    map.steward().unmerge(merged);
    assertThat(map.survivorsOf(ids).values()).containsExactly(merged, kept);
    assertThat(map.survivorsOf(List.of())).isEmpty();
  }

  @Test
  void bulkReadsSpanSeveralStatements() {
    CanonicalId first = entity("crm:0");
    CanonicalId last = entity("crm:10000");

    assertThat(
            map.resolveAll(IntStream.rangeClosed(0, 10_000).mapToObj(i -> a("crm:" + i)).toList()))
        .containsExactly(Map.entry(a("crm:0"), first), Map.entry(a("crm:10000"), last));
  }

  @Test
  void bulkCallsPastTheLimitAreRefused() {
    List<Alias> aliases = Collections.nCopies(100_001, a("crm:1"));
    List<CanonicalId> ids = Collections.nCopies(100_001, CanonicalId.generate());

    assertThatIllegalArgumentException()
        .isThrownBy(() -> map.resolveAll(aliases))
        .withMessageContaining("100000");
    assertThatIllegalArgumentException().isThrownBy(() -> map.registerAll(aliases));
    assertThatIllegalArgumentException().isThrownBy(() -> map.externalIds(ids, CRM));
    assertThatIllegalArgumentException().isThrownBy(() -> map.survivorsOf(ids));
  }

  @Test
  void registerAllGivesEachUnknownAliasItsOwnEntity() {
    CanonicalId known = entity("crm:2");
    List<Alias> aliases = List.of(a("crm:3"), a("crm:2"), a("crm:1"), a("crm:3"));

    Map<Alias, CanonicalId> ids = map.registerAll(aliases);

    assertThat(ids.keySet()).containsExactly(a("crm:3"), a("crm:2"), a("crm:1"));
    assertThat(ids.values()).doesNotHaveDuplicates();
    assertThat(ids).containsEntry(a("crm:2"), known).isEqualTo(map.resolveAll(aliases));
    assertChangesNothing(() -> assertThat(map.registerAll(aliases)).isEqualTo(ids));
  }

  @Test
  void registerAllIsAllOrNone() {
    refused(Rule.PLACEHOLDER, () -> map.registerAll(List.of(a("crm:1"), a("crm:null"))));
  }
}
