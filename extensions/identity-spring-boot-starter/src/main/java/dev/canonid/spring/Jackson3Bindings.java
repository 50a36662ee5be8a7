package dev.canonid.spring;

import dev.canonid.Alias;
import java.util.function.Function;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.JsonParser;
import tools.jackson.databind.DeserializationContext;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.KeyDeserializer;
import tools.jackson.databind.SerializationContext;
import tools.jackson.databind.ValueSerializer;
import tools.jackson.databind.deser.std.StdScalarDeserializer;
import tools.jackson.databind.module.SimpleModule;
import tools.jackson.databind.ser.std.ToStringSerializer;

/** The JSON forms in Jackson 3. {@link Jackson2Bindings} is its twin. */
final class Jackson3Bindings {
  private Jackson3Bindings() {}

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

  private static final class ValueReader<T> extends StdScalarDeserializer<T> {
    private final TextValue<T> value;

    ValueReader(TextValue<T> value) {
      super(value.type());
      this.value = value;
    }

    @Override
    public T deserialize(JsonParser json, DeserializationContext context) {
      JsonNode given = context.readTree(json);
      // An application without the starter writes {"value": ...}, and may have stored that.
      JsonNode node = given.isObject() ? given.path("value") : given;
      if (!node.isString() && !node.isIntegralNumber()) {
        return context.reportInputMismatch(
            this, "%s must be a string", value.type().getSimpleName());
      }
      try {
        return value.parser().apply(node.asString());
      } catch (IllegalArgumentException e) {
        throw context.weirdStringException(node.asString(), value.type(), e.getMessage());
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
    public Object deserializeKey(String key, DeserializationContext context) {
      try {
        return parser.apply(key);
      } catch (IllegalArgumentException e) {
        throw context.weirdKeyException(type, key, e.getMessage());
      }
    }
  }

  private static final class AliasKeyWriter extends ValueSerializer<Alias> {
    @Override
    public void serialize(Alias alias, JsonGenerator json, SerializationContext context) {
      json.writeName(AliasFormatter.write(alias));
    }
  }
}
