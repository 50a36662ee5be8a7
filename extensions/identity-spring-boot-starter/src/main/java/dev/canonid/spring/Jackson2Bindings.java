package dev.canonid.spring;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.JsonSerializer;
import com.fasterxml.jackson.databind.KeyDeserializer;
import com.fasterxml.jackson.databind.SerializerProvider;
import com.fasterxml.jackson.databind.deser.std.StdScalarDeserializer;
import com.fasterxml.jackson.databind.module.SimpleModule;
import com.fasterxml.jackson.databind.ser.std.ToStringSerializer;
import dev.canonid.Alias;
import java.io.IOException;
import java.util.function.Function;

/** The JSON forms in Jackson 2. {@link Jackson3Bindings} is its twin. */
final class Jackson2Bindings {
  private Jackson2Bindings() {}

  static SimpleModule module() {
    SimpleModule module = new SimpleModule("canonid");
    TextValue.ALL.forEach(value -> add(module, value));
    module.addKeySerializer(Alias.class, new AliasKeyWriter());
    module.addKeyDeserializer(Alias.class, new KeyReader(Alias.class, AliasFormatter::read));
    return module;
  }

  private static <T> void add(SimpleModule module, TextValue<T> value) {
    module.addSerializer(value.type(), ToStringSerializer.instance);
    module.addDeserializer(value.type(), new ValueReader<>(value));
    module.addKeyDeserializer(value.type(), new KeyReader(value.type(), value.parser()));
  }

  @SuppressWarnings("serial") // Nothing serializes a mapper.
  private static final class ValueReader<T> extends StdScalarDeserializer<T> {
    private final TextValue<T> value;

    ValueReader(TextValue<T> value) {
      super(value.type());
      this.value = value;
    }

    @Override
    public T deserialize(JsonParser json, DeserializationContext context) throws IOException {
      JsonNode given = context.readTree(json);
      // An application without the starter writes {"value": ...}, and may have stored that.
      JsonNode node = given.isObject() ? given.path("value") : given;
      if (!node.isTextual() && !node.isIntegralNumber()) {
        return context.reportInputMismatch(
            this, "%s must be a string", value.type().getSimpleName());
      }
      try {
        return value.parser().apply(node.asText());
      } catch (IllegalArgumentException e) {
        throw context.weirdStringException(node.asText(), value.type(), e.getMessage());
      }
    }
  }

  private static final class KeyReader extends KeyDeserializer {
    private final Class<?> type;
    private final Function<String, ?> parser;

    KeyReader(Class<?> type, Function<String, ?> parser) {
      this.type = type;
      this.parser = parser;
    }

    @Override
    public Object deserializeKey(String key, DeserializationContext context) throws IOException {
      try {
        return parser.apply(key);
      } catch (IllegalArgumentException e) {
        throw context.weirdKeyException(type, key, e.getMessage());
      }
    }
  }

  private static final class AliasKeyWriter extends JsonSerializer<Alias> {
    @Override
    public void serialize(Alias alias, JsonGenerator json, SerializerProvider provider)
        throws IOException {
      json.writeFieldName(AliasFormatter.write(alias));
    }
  }
}
