package dev.canonid.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.canonid.CanonicalId;
import dev.canonid.Change;
import dev.canonid.ExternalId;
import dev.canonid.Findings;
import dev.canonid.RuleViolationException;
import dev.canonid.Rules;
import dev.canonid.StoreException;
import dev.canonid.SystemName;
import dev.canonid.Violation;
import dev.canonid.Violation.Invariant;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Tables that somebody changed by SQL: what {@code verify} finds, and what {@code repair} does. */
final class DamageTest extends OnEachDatabase {
  private CanonicalId top;
  private CanonicalId member;
  private CanonicalId other;

  @BeforeEach
  void createAMergedEntityAndASingleOne() {
    top = entity("crm:top", "web:top");
    member = entity("crm:member");
    other = entity("sap:other");
    map.merge(top, member);
  }

  @Test
  void constraintsRefuseASecondHolderAndASecondPrimary() {
    assertThatThrownBy(
            () -> damage("update canonid.alias set match_key = 'top' where match_key = 'member'"))
        .message()
        .containsIgnoringCase("alias_one_holder");
    assertThatThrownBy(
            () -> damage("update canonid.alias set is_primary = true where match_key = 'member'"))
        .message()
        .containsIgnoringCase("alias_one_primary");
  }

  @Test
  void aliasThatIsLiveTwiceIsLeftToAPerson() {
    withoutConstraints(
        "update canonid.alias set system_name = 'web', match_key = 'top', external_id = 'top' where match_key = 'other'");

    assertThat(leftToAPerson(Invariant.ONE_HOLDER).entities())
        .containsExactlyInAnyOrder(top, other);
  }

  @Test
  void aliasUnderAWrongKeyIsLeftToAPerson() {
    damage("update canonid.alias set external_id = 'edited' where match_key = 'other'");

    assertThat(leftToAPerson(Invariant.ONE_HOLDER).tenures()).hasSize(1);
  }

  @Test
  void aliasOfAnotherTypeIsLeftToAPerson() {
    damage("update canonid.alias set entity_type = 'order' where match_key = 'other'");

    assertThat(leftToAPerson(Invariant.ONE_TYPE).entities()).containsExactly(other);
  }

  @Test
  void memberOfAnotherTypeIsLeftToAPerson() {
    damage("update canonid.entity set entity_type = 'order' where id = '@member'");

    assertThat(leftToAPerson(Invariant.ONE_TYPE).entities()).containsExactly(member, top);
  }

  @Test
  void circleOfMergesIsLeftToAPerson() {
    damage(
        "update canonid.entity set parent_id = '@member', merge_stamp = id, merged_at = created_at where id = '@top'");

    assertThat(leftToAPerson(Invariant.RESOLVES).description()).contains("circle");
  }

  @Test
  void aliasWhoseEntityWasDeletedIsLeftToAPerson() {
    damage("delete from canonid.entity where id = '@other'");

    assertThat(leftToAPerson(Invariant.ONE_HOLDER).entities()).containsExactly(other);
  }

  @Test
  void issuedIdThatWasDeletedWithAllItsAliasesIsLeftToAPerson() {
    damage(
        "delete from canonid.alias where holder_id = '@other'; delete from canonid.entity where id = '@other'");

    assertThat(leftToAPerson(Invariant.RESOLVES).entities()).containsExactly(other);
  }

  @Test
  void missingPrimaryIsRestored() {
    damage("update canonid.alias set is_primary = null where system_name = 'web'");

    repaired(Invariant.ONE_PRIMARY);

    assertThat(map.externalId(top, SystemName.of("web"))).contains(ExternalId.of("top"));
  }

  @Test
  void secondPrimaryIsDemoted() {
    withoutConstraints("update canonid.alias set is_primary = true where match_key = 'member'");

    repaired(Invariant.ONE_PRIMARY);

    assertThat(map.externalId(top, SystemName.of("crm"))).contains(ExternalId.of("top"));
  }

  @Test
  void idThatPointsAwayFromItsEdgesIsTurnedBack() {
    damage("update canonid.entity set survivor_id = '@other' where id = '@member'");

    repaired(Invariant.RESOLVES);

    assertThat(map.resolve(member)).contains(top);
  }

  @Test
  void aliasStrandedOnAMergedAwayIdIsMovedToTheSurvivor() {
    damage(
        "update canonid.alias set survivor_id = '@member', is_primary = true where match_key = 'member'");

    repaired(Invariant.RESOLVES);

    assertThat(map.resolve(a("crm:member"))).contains(top);
    assertThat(map.externalId(top, SystemName.of("crm"))).contains(ExternalId.of("top"));
  }

  @Test
  void wrongCountsAreRecounted() {
    damage("update canonid.entity set alias_count = 999, member_count = 0 where id = '@top'");

    repaired(Invariant.COUNTED);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "delete from canonid.journal where kind = 'MERGED'",
        "delete from canonid.journal where entity_id = '@other'",
        "delete from canonid.alias where system_name = 'web'",
        "update canonid.alias set live = null, is_primary = null, ended_at = started_at where system_name = 'web'",
        "update canonid.alias set holder_id = '@other', survivor_id = '@other' where system_name = 'web'",
        "update canonid.entity set parent_id = null, merge_stamp = null, merged_at = null where id = '@member'",
        "update canonid.entity set parent_id = '@top', merge_stamp = id, merged_at = created_at where id = '@other'"
      })
  void changeThatTheJournalLacksIsJournalledSoThatCopiesFollow(String sql) {
    damage(sql);

    repaired(sql.contains("parent_id") ? Invariant.RESOLVES : Invariant.JOURNALLED);
  }

  @Test
  void onlyStewardsRepairButAnyoneVerifies() {
    steward.applyRules(Rules.parse("customer.stewards = ann"));
    damage("update canonid.entity set alias_count = 9 where id = '@top'");

    assertThatThrownBy(steward::repair).isInstanceOf(RuleViolationException.class);

    assertThat(steward.verify().found()).isEqualTo(1);
    assertThat(map.as("ann").steward().repair().repaired()).isEqualTo(1);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "update canonid.alias set external_id = ' ' where holder_id = '@other'",
        "update canonid.entity set entity_type = ' ' where id = '@other'",
        "update canonid.journal set effects = 'nonsense' where entity_id = '@other'"
      })
  void rowThatCannotBeReadIsNamed(String sql) {
    damage(sql);

    assertThat(failure(StoreException.Retry.NEVER, steward::verify))
        .hasMessageContainingAll("damaged", other.toString());
  }

  private void damage(String sql) {
    MapTables.execute(
        pool,
        sql.replace("@top", top.toString())
            .replace("@member", member.toString())
            .replace("@other", other.toString()));
  }

  /** Moves to a schema of the test's own, with like rows and without the unique keys. */
  private void withoutConstraints(String sql) {
    String schema = TestDatabase.uniqueName();
    map = JdbcIdentities.builder(pool).schema(schema).build();
    steward = map.steward();
    top = entity("crm:top", "web:top");
    other = entity("sap:other");
    map.merge(top, entity("crm:member"));
    String alter = "alter table " + schema + ".alias ";
    String drop =
        database == TestDatabase.H2 ? "drop index " + schema + "." : alter + "drop constraint ";
    damage(drop + "alias_one_holder");
    damage((database.isInnoDb() ? drop : "drop index " + schema + ".") + "alias_one_primary");
    if (database.isInnoDb()) {
      // Statements name these keys there, so a plain index has to stand in for each.
      assertThat(failure(StoreException.Retry.NEVER, steward::verify))
          .hasMessageContaining("alias_one_");
      damage(alter + "add index alias_one_holder (system_name, match_key, entity_type, live)");
      damage(alter + "add index alias_one_primary (survivor_id, system_name, is_primary)");
    }
    damage(sql.replace("canonid.", schema + "."));
  }

  private void repaired(Invariant invariant) {
    found(invariant);

    Findings repair = map.as("ann").steward().repair();

    assertThat(repair.violations()).isNotEmpty().allMatch(Violation::repaired);
    assertThat(repair.isClean()).isTrue();
    assertThat(steward.changes(0, 100))
        .last()
        .matches(entry -> entry.kind() == Change.Kind.REPAIRED && entry.actor().equals("ann"));
    assertSound();
  }

  private Violation leftToAPerson(Invariant invariant) {
    Violation violation = found(invariant);

    Findings repair = steward.repair();

    assertThat(repair.isClean()).isFalse();
    assertThat(repair.violations())
        .anyMatch(left -> left.description().equals(violation.description()) && !left.repaired());
    found(invariant);
    return violation;
  }

  private Violation found(Invariant invariant) {
    int entries = steward.changes(0, 100).size();
    List<Violation> heard = new ArrayList<>();

    Findings findings = steward.verify(heard::add);

    assertThat(findings.isClean()).isFalse();
    assertThat(heard)
        .isEqualTo(findings.violations())
        .noneMatch(Violation::repaired)
        .extracting(Violation::invariant)
        .contains(invariant);
    assertThat(steward.changes(0, 100)).hasSize(entries);
    return heard.stream()
        .filter(violation -> violation.invariant() == invariant)
        .findFirst()
        .orElseThrow();
  }
}
