package dev.canonid.verification.manual;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.canonid.CanonicalId;
import dev.canonid.ExternalId;
import dev.canonid.adapter.LegacyAdapter;
import dev.canonid.jdbc.JdbcIdentities;
import dev.canonid.jdbc.TestDatabase;
import dev.canonid.jdbc.calls.CallRequest;
import dev.canonid.jdbc.calls.Calls;
import dev.canonid.jdbc.calls.Endpoint;
import dev.canonid.jdbc.calls.Outcome;
import dev.canonid.jdbc.saga.SagaDefinition;
import dev.canonid.jdbc.saga.SagaStatus;
import dev.canonid.jdbc.saga.Sagas;
import dev.canonid.jdbc.saga.Step;
import dev.canonid.jdbc.sync.TwoWaySync;
import dev.canonid.jdbc.work.Worker;
import dev.canonid.json.JsonTranslator;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** Runs the examples that only the Javadoc shows. {@link ManualTest} compares the two copies. */
final class JavadocExamplesTest {
  @AutoClose
  private final JdbcIdentities identities = JdbcIdentities.open(TestDatabase.H2.newUrl());

  private final LegacyAdapter customers = LegacyAdapter.of(identities, "customer", "erp");
  private final ExternalId record = ExternalId.of("C-7");
  private final CanonicalId customer = customers.register(record);
  private final List<String> sent = new ArrayList<>();

  @Test
  void aRefusedPaymentReleasesTheStock() {
    CanonicalId order = LegacyAdapter.of(identities, "order", "shop").register(ExternalId.of("1"));
    Endpoint reserve = answering("reserve", Outcome.done());
    Endpoint release = answering("release", Outcome.done());
    Endpoint charge = answering("charge", Outcome.refused("No funds"));

    // docs:start javadoc-saga
    SagaDefinition checkout =
        SagaDefinition.builder("checkout")
            .step(Step.of("stock", reserve).compensatedBy(release))
            .step(Step.of("pay", charge))
            .build();
    Sagas sagas = Sagas.of(identities);
    sagas.start(checkout, "order-1", order, "total=12");

    Worker.Builder worker = Worker.builder(identities);
    sagas.handlers(checkout).forEach(worker::handle);
    worker.build().drain();
    // docs:end

    assertThat(sent).containsExactly("reserve", "charge", "release");
    assertThat(sagas.find(checkout, "order-1").orElseThrow().status())
        .isEqualTo(SagaStatus.COMPENSATED);
  }

  @Test
  void anEditIsForwardedAndAnEchoIsNot() {
    Calls creates = Calls.of(identities, "erp.create");
    Calls writes = Calls.of(identities, "erp.write").oneAtATime();
    byte[] oslo = "city=Oslo".getBytes(UTF_8);
    byte[] bergen = "city=Bergen".getBytes(UTF_8);

    // docs:start javadoc-sync
    TwoWaySync erp = TwoWaySync.of(identities, customers, creates);

    // When you write to the system:
    erp.sending(customer, oslo);
    writes.start(CallRequest.of("edit-1", customer).withPayload(oslo));

    // When its webhooks come:
    Optional<CanonicalId> echo = erp.incoming(record, oslo, 1); // empty
    Optional<CanonicalId> edit = erp.incoming(record, bergen, 2); // the customer
    // docs:end

    assertThat(echo).isEmpty();
    assertThat(edit).contains(customer);
  }

  @Test
  void aDocumentGetsTheLegacyIds() {
    String order = "{\"buyer\": \"%1$s\", \"delivery\": {\"recipient\": \"%1$s\"}}";
    byte[] json = order.formatted(customer).getBytes(UTF_8);

    // docs:start javadoc-json
    JsonTranslator orders =
        JsonTranslator.builder()
            .at("/buyer", customers)
            .at("/delivery/recipient", customers)
            .build();
    byte[] forTheErp = orders.toLegacy(json);
    // docs:end

    assertThat(forTheErp).asString(UTF_8).isEqualTo(order.formatted("C-7"));
  }

  private Endpoint answering(String name, Outcome outcome) {
    return Endpoint.of(
        request -> {
          sent.add(name);
          return outcome;
        });
  }
}
