package dev.canonid.examples.payment;

import java.util.List;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import org.axonframework.config.Configuration;
import org.axonframework.config.DefaultConfigurer;
import org.axonframework.eventhandling.PropagatingErrorHandler;
import org.axonframework.eventhandling.TrackingEventProcessor;
import org.axonframework.eventhandling.TrackingEventProcessorConfiguration;
import org.axonframework.eventhandling.TrackingToken;
import org.axonframework.eventhandling.tokenstore.jdbc.GenericTokenTableFactory;
import org.axonframework.eventhandling.tokenstore.jdbc.JdbcTokenStore;
import org.axonframework.eventsourcing.eventstore.jdbc.JdbcEventStorageEngine;
import org.axonframework.eventsourcing.eventstore.jdbc.MySqlEventTableFactory;
import org.axonframework.serialization.Serializer;
import org.axonframework.serialization.jackson3.Jackson3Serializer;
import tools.jackson.databind.jsontype.BasicPolymorphicTypeValidator;
import tools.jackson.databind.jsontype.PolymorphicTypeValidator;

/** Axon Framework on its JDBC event and token stores, with no Axon Server. */
final class AxonSetup implements AutoCloseable {
  private static final String PROCESSOR = "payments";

  private final Configuration configuration;

  /** Creates Axon's tables. The handlers get no event before {@link #start}. */
  AxonSetup(AxonTransactions transactions, List<Object> eventHandlers) {
    Serializer json = serializer();
    JdbcEventStorageEngine events =
        JdbcEventStorageEngine.builder()
            .connectionProvider(transactions)
            .transactionManager(transactions)
            .eventSerializer(json)
            .snapshotSerializer(json)
            .build();
    events.createSchema(MySqlEventTableFactory.INSTANCE); // H2 takes this DDL as it is.
    JdbcTokenStore tokens =
        JdbcTokenStore.builder()
            .connectionProvider(transactions)
            .serializer(json)
            // An H2 file has one process, so a restart need not wait for a dead one's claim.
            .nodeId("shop")
            .build();
    tokens.createSchema(GenericTokenTableFactory.INSTANCE);

    configuration =
        DefaultConfigurer.defaultConfiguration(false)
            .configureSerializer(c -> json)
            .configureTransactionManager(c -> transactions)
            .configureEmbeddedEventStore(c -> events)
            .configureAggregate(Payment.class)
            .eventProcessing(
                processing -> {
                  // Axon's default logs a handler's error and moves on, which loses the payment.
                  processing.registerDefaultListenerInvocationErrorHandler(
                      c -> PropagatingErrorHandler.instance());
                  processing
                      .registerTokenStore(c -> tokens)
                      .registerTrackingEventProcessorConfiguration(c -> fromTheFirstEvent())
                      .byDefaultAssignTo(PROCESSOR);
                  eventHandlers.forEach(handler -> processing.registerEventHandler(c -> handler));
                })
            .buildConfiguration();
  }

  // Jackson reads a replay's token only if it is told which classes that may name.
  private static Serializer serializer() {
    PolymorphicTypeValidator tokensOnly =
        BasicPolymorphicTypeValidator.builder().allowIfSubType(TrackingToken.class).build();
    return Jackson3Serializer.builder()
        .jsonMapperBuilderCustomizer(mapper -> mapper.polymorphicTypeValidator(tokensOnly))
        .build();
  }

  // By default a new processor takes the events that it finds for a replay, and so would start no
  // call for a payment that was requested before it first ran.
  private static TrackingEventProcessorConfiguration fromTheFirstEvent() {
    return TrackingEventProcessorConfiguration.forSingleThreadedProcessing()
        .andInitialTrackingToken(source -> source.createTailToken())
        .andEventAvailabilityTimeout(100, TimeUnit.MILLISECONDS);
  }

  void start() {
    configuration.start();
  }

  /** Returns once the command's events are committed, or throws what its handler threw. */
  void send(PaymentCommand command) {
    configuration.commandGateway().sendAndWait(command);
  }

  List<Object> eventsOf(UUID payment) {
    return configuration
        .eventStore()
        .readEvents(payment.toString())
        .asStream()
        .<Object>map(event -> event.getPayload())
        .toList();
  }

  /** Has the handlers see every event again. */
  void replay() {
    processor().shutDown();
    processor().resetTokens();
    processor().start();
  }

  private TrackingEventProcessor processor() {
    return configuration
        .eventProcessingConfiguration()
        .eventProcessor(PROCESSOR, TrackingEventProcessor.class)
        .orElseThrow();
  }

  @Override
  public void close() {
    configuration.shutdown();
  }
}
