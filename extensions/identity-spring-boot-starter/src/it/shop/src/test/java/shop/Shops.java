package shop;

import java.time.Duration;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionFactory;
import org.springframework.boot.builder.SpringApplicationBuilder;

final class Shops {
  private Shops() {}

  static SpringApplicationBuilder on(String url) {
    return new SpringApplicationBuilder(Shop.class)
        .registerShutdownHook(false)
        .properties("spring.datasource.url=" + url, "server.port=0");
  }

  static ConditionFactory patiently() {
    return Awaitility.await().atMost(Duration.ofSeconds(90));
  }
}
