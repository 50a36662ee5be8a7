package shop;

import dev.canonid.adapter.LegacyAdapter;
import dev.canonid.jdbc.JdbcIdentities;
import dev.canonid.jdbc.messaging.Outbox;
import java.util.Optional;
import javax.sql.DataSource;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.context.annotation.Bean;
import org.springframework.jdbc.datasource.DataSourceUtils;
import org.springframework.transaction.support.TransactionSynchronizationManager;

@SpringBootApplication
class Shop {
  // docs:start spring-beans
  @Bean
  JdbcIdentities identities(DataSource dataSource) {
    return JdbcIdentities.builder(dataSource)
        .hostTransactions(
            () ->
                TransactionSynchronizationManager.isActualTransactionActive()
                    ? Optional.of(DataSourceUtils.getConnection(dataSource))
                    : Optional.empty())
        .build();
  }

  @Bean
  LegacyAdapter billing(JdbcIdentities identities) {
    return LegacyAdapter.of(identities, "order", "billing");
  }

  @Bean
  Outbox events(JdbcIdentities identities) {
    return Outbox.of(identities, "events");
  }
  // docs:end
}
