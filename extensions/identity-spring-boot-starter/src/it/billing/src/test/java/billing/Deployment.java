package billing;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.canonid.jdbc.Relay;
import dev.canonid.jdbc.TestDatabase;
import dev.canonid.kafka.KafkaBroker;
import java.io.IOException;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.context.ConfigurableApplicationContext;

/** An application on a real broker, and on a PostgreSQL that can be cut off. */
public final class Deployment implements AutoCloseable {
  public final KafkaBroker broker = KafkaBroker.shared();
  public final ConfigurableApplicationContext context;
  private final Producer<String, byte[]> producer = broker.producer();
  private final Relay database = new Relay(TestDatabase.POSTGRESQL.newUrl());
  private volatile boolean down;

  public Deployment(Class<?> application, String... arguments) throws IOException {
    database.cutWhere(() -> packet -> down);
    context =
        new SpringApplicationBuilder(application)
            .properties(
                "spring.kafka.bootstrap-servers=" + broker.address(),
                "spring.datasource.url=" + database.url(),
                "spring.datasource.hikari.connection-timeout=250")
            .run(arguments);
  }

  public void databaseDown(boolean down) {
    this.down = down;
  }

  /** Sends a record as a producer would that knows nothing of Canonid. */
  public void send(String topic, String value) throws Exception {
    var record = new ProducerRecord<>(topic, "key", value == null ? null : value.getBytes(UTF_8));
    producer.send(record).get();
  }

  @Override
  public void close() throws IOException {
    context.close();
    producer.close();
    database.close();
  }
}
