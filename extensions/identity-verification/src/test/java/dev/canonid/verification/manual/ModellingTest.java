package dev.canonid.verification.manual;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import com.zaxxer.hikari.HikariDataSource;
import dev.canonid.Alias;
import dev.canonid.CanonicalId;
import dev.canonid.ExternalId;
import dev.canonid.Identities;
import dev.canonid.Matching;
import dev.canonid.Rules;
import dev.canonid.SystemName;
import dev.canonid.TypeMismatchException;
import dev.canonid.adapter.LegacyAdapter;
import dev.canonid.jdbc.JdbcIdentities;
import dev.canonid.jdbc.TestDatabase;
import dev.canonid.testing.InMemoryIdentities;
import java.net.URLEncoder;
import java.time.Clock;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

final class ModellingTest {
  private final Identities identities = InMemoryIdentities.create();

  @Test
  void typeAndSystemTellEqualIdsApart() {
    // docs:start model-scope
    CanonicalId customer = identities.register(Alias.of("customer", "crm", "17"));
    CanonicalId order = identities.register(Alias.of("order", "crm", "17"));
    CanonicalId another = identities.register(Alias.of("order", "portal", "17"));
    // docs:end
    assertThat(Stream.of(customer, order, another)).doesNotHaveDuplicates();
    assertThatExceptionOfType(TypeMismatchException.class)
        .isThrownBy(() -> identities.merge(customer, order));
  }

  @Test
  void aLeadAndItsContactAreOnePerson() {
    // docs:start model-lead
    CanonicalId person = identities.register(Alias.of("person", "crm-lead", "L-7"));

    identities.alias(person, Alias.of("person", "crm-contact", "C-31")); // the lead is converted
    // docs:end
    assertThat(
            identities.translate(
                Alias.of("person", "crm-lead", "L-7"), SystemName.of("crm-contact")))
        .contains(ExternalId.of("C-31"));
  }

  // docs:start model-composite
  /** Gives {@code 1000/2026/4711} for company 1000, year 2026 and document 4711. */
  static ExternalId composite(String... parts) {
    return ExternalId.of(
        Stream.of(parts).map(part -> URLEncoder.encode(part, UTF_8)).collect(joining("/")));
  }

  // docs:end

  @Test
  void compositeIdsKeepTheirPartsApart() {
    assertThat(composite("1000", "2026", "4711").value()).isEqualTo("1000/2026/4711");
    assertThat(composite("12", "345")).isNotEqualTo(composite("123", "45"));
    assertThat(composite("a/b", "c")).isNotEqualTo(composite("a", "b/c"));
  }

  @Test
  void matchingSeesTheWholeId() {
    // docs:start model-matching
    Rules rules =
        Rules.defaults()
            .withSystem("order", "erp", erp -> erp.withMatching(Matching.IGNORE_LEADING_ZEROS));
    // docs:end
    LegacyAdapter erp =
        LegacyAdapter.of(InMemoryIdentities.create(rules, Clock.systemUTC()), "order", "erp");
    CanonicalId order = erp.register(ExternalId.of("0004711"));
    assertThat(erp.toCanonical(ExternalId.of("4711"))).isEqualTo(order);
    assertThat(erp.toLegacy(order).value()).isEqualTo("0004711");
    assertThat(erp.register(composite("1", "01"))).isNotEqualTo(erp.register(composite("1", "1")));
  }

  @Test
  void tenantsInTwoSchemasSeeNothingOfEachOther() {
    try (HikariDataSource dataSource = TestDatabase.H2.newPool()) {
      // docs:start model-tenants
      JdbcIdentities north = JdbcIdentities.builder(dataSource).schema("ids_north").build();
      JdbcIdentities south = JdbcIdentities.builder(dataSource).schema("ids_south").build();

      Alias inPortal = Alias.of("order", "portal", "10482");
      north.register(inPortal);
      assertThat(south.resolve(inPortal)).isEmpty();
      // docs:end
      assertThat(north.resolve(inPortal)).isPresent();
    }
  }

  @Test
  void sandboxIsASystemOfItsOwn() {
    CanonicalId product = CanonicalId.generate();
    LegacyAdapter live = LegacyAdapter.of(identities, "product", "payments");
    LegacyAdapter sandbox = LegacyAdapter.of(identities, "product", "payments-sandbox");

    sandbox.bind(product, ExternalId.of("P-1"));
    assertThat(live.findLegacy(product)).isEmpty();
    assertThat(sandbox.toLegacy(product).value()).isEqualTo("P-1");
  }

  @Test
  void retiredIdGoesToANewEntity() {
    // docs:start model-reuse
    Alias c1 = Alias.of("customer", "crm", "C1");
    CanonicalId first = identities.register(c1);

    identities.steward().retire(first, c1); // the CRM has deleted C1

    CanonicalId second = identities.register(c1); // and has given it to someone else
    assertThat(second).isNotEqualTo(first);
    // docs:end
  }

  @Test
  void renumberedRecordAnswersToBothIds() {
    identities.steward().applyRules(Rules.parse("customer.crm.multi-valued = true"));
    Alias old = Alias.of("customer", "crm", "C1");
    CanonicalId customer = identities.register(old);
    // docs:start model-renumber
    Alias renumbered = Alias.of("customer", "crm", "K-0001");
    identities.alias(customer, renumbered);
    identities.steward().makePrimary(customer, renumbered);
    // docs:end
    assertThat(identities.resolve(old)).contains(customer);
    assertThat(identities.externalId(customer, SystemName.of("crm")))
        .contains(renumbered.externalId());
  }
}
