package shop;

import java.time.Duration;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionFactory;
import org.springframework.boot.builder.SpringApplicationBuilder;

final class Shops {
  private Shops() {}

  /** Hosts seldom let their driver send several statements at once, so the shop does not. */
  static SpringApplicationBuilder on(String testUrl) {
    String url = testUrl.replace("&allowMultiQueries=true", "");
    return new SpringApplicationBuilder(Shop.class)
        .registerShutdownHook(false)
        .properties("spring.datasource.url=" + url, "server.port=0");
  }

  static ConditionFactory patiently() {
    return Awaitility.await().atMost(Duration.ofSeconds(90));
  }
}
