package shop;

import dev.canonid.jdbc.messaging.Envelope;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.springframework.stereotype.Component;

/** Stands for a message broker. */
@Component
class Broker {
  final List<Envelope> published = new CopyOnWriteArrayList<>();

  void publish(Envelope message) {
    published.add(message);
  }
}
