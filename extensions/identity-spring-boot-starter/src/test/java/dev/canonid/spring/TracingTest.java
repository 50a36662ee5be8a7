package dev.canonid.spring;

import static org.assertj.core.api.Assertions.assertThat;

import dev.canonid.jdbc.JdbcIdentities;
import dev.canonid.jdbc.messaging.Envelope;
import dev.canonid.jdbc.messaging.Outbox;
import io.micrometer.observation.ObservationRegistry;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.springframework.boot.LazyInitializationBeanFactoryPostProcessor;

final class TracingTest {
  @Test
  void theContextsRegistryObservesWorkEvenWhereBeansAreLazy() {
    List<String> observed = new ArrayList<>();
    ObservationRegistry registry = ObservationRegistry.create();
    registry.observationConfig().observationHandler(context -> observed.add(context.getName()));

    Applications.onNewDatabase()
        .withInitializer(
            context ->
                context.addBeanFactoryPostProcessor(
                    new LazyInitializationBeanFactoryPostProcessor()))
        .withBean(ObservationRegistry.class, () -> registry)
        .run(
            context ->
                Outbox.of(context.getBean(JdbcIdentities.class), "events")
                    .add(Envelope.builder("Ordered").build()));

    assertThat(observed).containsExactly("canonid.enqueue");
  }
}
