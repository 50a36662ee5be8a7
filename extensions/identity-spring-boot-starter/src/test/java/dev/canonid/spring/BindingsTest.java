package dev.canonid.spring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.canonid.Alias;
import dev.canonid.CanonicalId;
import dev.canonid.ExternalId;
import java.util.Map;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.boot.convert.ApplicationConversionService;
import org.springframework.format.support.DefaultFormattingConversionService;
import tools.jackson.databind.json.JsonMapper;

final class BindingsTest {
  private static final CanonicalId ID = CanonicalId.of("0190b1c2-7d3e-7f40-8a51-6b7c8d9e0f12");
  private static final ExternalId NUMBER = ExternalId.of("007");
  private static final Alias ALIAS = Alias.of("order", "billing", "B:1");
  private static final Values VALUES = new Values(ID, NUMBER, ALIAS);

  record Values(CanonicalId id, ExternalId number, Alias alias) {}

  record Keys(Map<CanonicalId, ExternalId> numbers, Map<Alias, CanonicalId> ids) {}

  abstract static class Contract {
    abstract String write(Object value) throws Exception;

    abstract String writeWithoutTheStarter(Object value) throws Exception;

    abstract <T> T read(String json, Class<T> type) throws Exception;

    @Test
    void valuesArePlainStrings() throws Exception {
      String json =
          "{'id':'%s','number':'007','alias':{'entityType':'order','systemName':'billing','externalId':'B:1'}}"
              .formatted(ID)
              .replace('\'', '"');
      assertThat(write(VALUES)).isEqualTo(json);
      assertThat(read(json, Values.class)).isEqualTo(VALUES);
    }

    @Test
    void keysReadBack() throws Exception {
      Keys keys =
          new Keys(Map.of(ID, NUMBER), Map.of(ALIAS, ID, Alias.of("order", "billing:b", "1"), ID));
      assertThat(read(write(keys), Keys.class)).isEqualTo(keys);
    }

    @Test
    void jsonFromBeforeTheStarterStillReads() throws Exception {
      String old = writeWithoutTheStarter(VALUES);
      assertThat(old).startsWith("{\"id\":{\"value\":\"" + ID + "\"},\"number\":{\"value\":");
      assertThat(read(old, Values.class)).isEqualTo(VALUES);
    }

    @Test
    void nullStaysNullAndAWholeNumberIsItsDigits() throws Exception {
      assertThat(read("{\"id\":null,\"number\":10482}", Values.class))
          .isEqualTo(new Values(null, ExternalId.of("10482"), null));
    }

    @ParameterizedTest
    @CsvSource(
        delimiter = '|',
        textBlock =
            """
            {"id":"1-1-1-1-1"}               | neither a UUID nor a ULID
            {"id":{}}                        | CanonicalId must be a string
            {"id":["x"]}                     | CanonicalId must be a string
            {"number":" "}                   | external ID is blank
            {"number":1.50}                  | ExternalId must be a string
            {"alias":{"entityType":"order"}} | systemName
            """)
    void malformedValueIsRefused(String json, String cause) {
      assertThatThrownBy(() -> read(json, Values.class)).hasMessageContaining(cause);
    }

    @Test
    void malformedKeyIsRefused() {
      assertThatThrownBy(() -> read("{\"numbers\":{\"x\":\"1\"}}", Keys.class))
          .hasMessageContaining("neither a UUID nor a ULID");
    }
  }

  @Nested
  final class Jackson2 extends Contract {
    private final ObjectMapper mapper =
        new ObjectMapper().registerModule(Jackson2Bindings.module());

    @Override
    String write(Object value) throws Exception {
      return mapper.writeValueAsString(value);
    }

    @Override
    String writeWithoutTheStarter(Object value) throws Exception {
      return new ObjectMapper().writeValueAsString(value);
    }

    @Override
    <T> T read(String json, Class<T> type) throws Exception {
      return mapper.readValue(json, type);
    }
  }

  @Nested
  final class Jackson3 extends Contract {
    private final JsonMapper mapper =
        JsonMapper.builder().addModule(Jackson3Bindings.module()).build();

    @Override
    String write(Object value) {
      return mapper.writeValueAsString(value);
    }

    @Override
    String writeWithoutTheStarter(Object value) {
      return new JsonMapper().writeValueAsString(value);
    }

    @Override
    <T> T read(String json, Class<T> type) {
      return mapper.readValue(json, type);
    }
  }

  @Test
  void emptyParameterIsAbsentAndAMalformedOneIsRefused() {
    Applications.withoutDatabase()
        .run(
            context -> {
              DefaultFormattingConversionService web = new DefaultFormattingConversionService();
              ApplicationConversionService.addBeans(web, context.getSourceApplicationContext());

              for (Object value : new Object[] {ID, NUMBER, ALIAS}) {
                Class<?> type = value.getClass();
                assertThat(web.convert(value.toString(), type)).isEqualTo(value);
                assertThat(web.convert("", type)).isNull();
                assertThatThrownBy(() -> web.convert("a\0b", type))
                    .hasRootCauseInstanceOf(IllegalArgumentException.class);
              }
            });
  }

  @Test
  void aliasReadsBackFromItsText() {
    assertThat(AliasFormatter.write(ALIAS)).isEqualTo(ALIAS.toString());
    Alias awkward = Alias.of("sales order+", "erp:eu%20", "a b:c%20+");
    assertThat(AliasFormatter.read(AliasFormatter.write(awkward))).isEqualTo(awkward);
  }

  @ParameterizedTest
  @ValueSource(strings = {"B-1", "billing:B-1", "order billing:", "sales order erp:1", "o% b:1"})
  void otherTextIsNoAlias(String text) {
    assertThatIllegalArgumentException().isThrownBy(() -> AliasFormatter.read(text));
  }
}
