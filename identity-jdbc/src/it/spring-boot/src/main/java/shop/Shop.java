package shop;

import dev.canonid.adapter.LegacyAdapter;
import dev.canonid.jdbc.JdbcIdentities;
import dev.canonid.jdbc.messaging.Outbox;
import javax.sql.DataSource;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.context.annotation.Bean;
import org.springframework.transaction.PlatformTransactionManager;

@SpringBootApplication
class Shop {
  // docs:start spring-beans
  @Bean
  JdbcIdentities identities(DataSource dataSource, PlatformTransactionManager manager) {
    return JdbcIdentities.builder(dataSource)
        .hostTransactions(new SpringTransactions(dataSource, manager))
        .build();
  }

  // docs:end

  @Bean
  LegacyAdapter billing(JdbcIdentities identities) {
    return LegacyAdapter.of(identities, "order", "billing");
  }

  @Bean
  Outbox events(JdbcIdentities identities) {
    return Outbox.of(identities, "events");
  }
}
