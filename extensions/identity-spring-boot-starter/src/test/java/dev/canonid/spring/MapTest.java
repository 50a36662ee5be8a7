package dev.canonid.spring;

import static dev.canonid.spring.Applications.ORDER;
import static dev.canonid.spring.Applications.patiently;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.canonid.Alias;
import dev.canonid.CanonicalId;
import dev.canonid.Change;
import dev.canonid.Identities;
import dev.canonid.Rules;
import dev.canonid.jdbc.JdbcIdentities;
import dev.canonid.jdbc.TestDatabase;
import dev.canonid.jdbc.internal.cli.ToolOptions;
import dev.canonid.jdbc.work.Kit;
import dev.canonid.testing.InMemoryIdentities;
import io.micrometer.core.instrument.binder.MeterBinder;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javax.sql.DataSource;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.boot.actuate.health.HealthIndicator;
import org.springframework.boot.actuate.health.Status;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.core.io.ClassPathResource;

final class MapTest {
  private final ApplicationContextRunner application = Applications.onNewDatabase();

  @Test
  void propertiesAndRulesBeansSetUpTheMap() {
    application
        .withPropertyValues(
            "canonid.schema=tenant_a",
            "canonid.actor=shop",
            "canonid.rules.order.portal.matching=ignore-case",
            "canonid.rules[order.erp%2Eeu.multi-valued]=true",
            "canonid.rules.sales_order.erp.pattern=\\d+: x")
        .withBean(Rules.class, () -> Rules.parse("order.cap = 7"))
        .run(
            context -> {
              CanonicalId id = context.getBean(Identities.class).register(ORDER);

              JdbcIdentities other =
                  JdbcIdentities.builder(context.getBean(DataSource.class))
                      .schema("tenant_a")
                      .checkOnly()
                      .build();
              assertThat(other.resolve(Alias.of("order", "portal", "p-1"))).contains(id);
              assertThat(other.steward().history(id)).map(Change::actor).containsOnly("shop");
              assertThat(other.steward().rules())
                  .isEqualTo(
                      Rules.parse("order.cap = 7\norder.portal.matching = ignore-case")
                          .withSystem("order", "erp.eu", erp -> erp.withMultiValued(true))
                          .withSystem("sales_order", "erp", erp -> erp.withPattern("\\d+: x")));
            });
  }

  @Test
  void propertiesExtractIdsAndListSystems() {
    application
        .withPropertyValues(
            "canonid.rules.order.systems=erp, portal",
            "canonid.rules.order.portal.extract=\\{(.+)}",
            "canonid.rules.order.portal.matching=ignore-spaces, ignore-case")
        .run(
            context -> {
              Identities map = context.getBean(Identities.class);

              assertThat(map.register(Alias.of("order", "portal", "{p - 1}")))
                  .isEqualTo(map.register(ORDER));
              assertThatThrownBy(() -> map.register(Alias.of("order", "epr", "1")))
                  .hasMessageContaining("erp, portal");
            });
  }

  @ParameterizedTest
  @CsvSource({
    "canonid.rules.order.portal.extract=(?=a)(a), needs backtracking",
    "canonid.rules.order.portal.maching=exact, order.portal.maching",
    "canonid.rules.order.erp%2Eeu.matching=exact, canonid.rules[order.erp%2Eeu.matching]",
    "canonid.rules.order.büro.matching=exact, canonid.rules[order.büro.matching]",
    "canonid.worker.shutdown-timeout=-1s, canonid.worker.shutdown-timeout must not be negative",
    "canonid.cache.sync-interval=-1s, canonid.cache.sync-interval must not be negative",
    "canonid.lock-timeout=0, lock timeout must be positive",
    "canonid.suppression-key=short, suppression key is too short",
    "canonid.check-only=true, ddl"
  })
  void startFailsWithTheCause(String property, String cause) {
    application
        .withPropertyValues(property)
        .run(context -> assertThat(context).getFailure().hasStackTraceContaining(cause));
  }

  @Test
  void theSuppressionKeyIsTheBytesOfItsText() {
    String key = "0123456789abcdef0123456789abcdef";
    application
        .withPropertyValues("canonid.suppression-key=" + key)
        .run(
            context -> {
              assertThat(context.getBean(CanonidProperties.class).toString()).doesNotContain(key);
              Identities map = context.getBean(Identities.class);
              map.steward().eraseAndSuppress(map.register(ORDER));

              JdbcIdentities other =
                  JdbcIdentities.builder(context.getBean(DataSource.class))
                      .suppressionKey(key.getBytes(UTF_8))
                      .build();
              assertThat(other.steward().suppressedAmong(List.of(ORDER))).containsExactly(ORDER);
            });
  }

  @Test
  void mapYieldsToTheApplicationsOwn() {
    Identities own = InMemoryIdentities.create();
    application
        .withPropertyValues("canonid.cache.enabled=true")
        .withBean(Identities.class, () -> own)
        .run(context -> assertThat(context).getBean(Identities.class).isSameAs(own));
  }

  @Test
  void withoutADataSourceThereIsNoMap() {
    Applications.withoutDatabase()
        .run(context -> assertThat(context).hasNotFailed().doesNotHaveBean(Identities.class));
  }

  @Test
  void cacheFollowsAnotherNodeWhileTheContextRuns() {
    application
        .withPropertyValues(
            "canonid.cache.enabled=true",
            "canonid.cache.max-staleness=1h",
            "canonid.cache.sync-interval=20ms")
        .run(
            context -> {
              Identities map = context.getBean(Identities.class);
              Identities other = JdbcIdentities.create(context.getBean(DataSource.class));
              CanonicalId survivor = other.register(Alias.of("order", "billing", "B-1"));
              CanonicalId duplicate = other.register(ORDER);

              context.stop();
              patiently().until(() -> !Applications.runsThread("canonid-cache-sync"));
              assertThat(map.resolve(ORDER)).contains(duplicate);
              other.merge(survivor, duplicate);
              assertThat(map.resolve(ORDER)).contains(duplicate);

              context.start();
              patiently().untilAsserted(() -> assertThat(map.resolve(ORDER)).contains(survivor));
            });
  }

  @Test
  void everyPropertyIsDescribedForAnIde() throws IOException {
    String json =
        new ClassPathResource("META-INF/spring-configuration-metadata.json")
            .getContentAsString(UTF_8);
    Map<String, JsonNode> properties = new HashMap<>();
    new ObjectMapper()
        .readTree(json)
        .get("properties")
        .forEach(property -> properties.put(property.get("name").asText(), property));

    assertThat(properties)
        .containsKeys("canonid.rules", "canonid.cache.sync-interval", "canonid.worker.enabled")
        .allSatisfy((name, property) -> assertThat(property.has("description")).as(name).isTrue());
    assertThat(properties.get("canonid.worker.time-limit").get("defaultValue").asText())
        .isEqualTo("10m");
  }

  @Test
  void aCheckOnlyApplicationIsHealthyOnAStoreWithoutTheKitsTables() {
    String url = TestDatabase.H2.newUrl();
    ToolOptions.withoutInstallingExtension(JdbcIdentities.builder(url).credentials("sa", ""))
        .build()
        .close();
    application
        .withPropertyValues(
            "spring.datasource.url=" + url,
            "spring.datasource.username=sa",
            "canonid.check-only=true")
        .withBean(SimpleMeterRegistry.class)
        .run(
            context -> {
              context
                  .getBeansOfType(MeterBinder.class)
                  .values()
                  .forEach(meters -> meters.bindTo(context.getBean(SimpleMeterRegistry.class)));
              assertThat(context.getBean(HealthIndicator.class).health().getStatus())
                  .isEqualTo(Status.UP);
              assertThat(Kit.isInstalled(context.getBean(JdbcIdentities.class))).isFalse();
            });
  }
}
