package dev.canonid.spring;

import dev.canonid.CanonicalId;
import dev.canonid.EntityType;
import dev.canonid.ExternalId;
import dev.canonid.SystemName;
import java.util.List;
import java.util.function.Function;

/** A type that JSON holds as its {@code toString()}, and how to read it back. */
record TextValue<T>(Class<T> type, Function<String, T> parser) {
  static final List<TextValue<?>> ALL =
      List.of(
          new TextValue<>(CanonicalId.class, CanonicalId::of),
          new TextValue<>(ExternalId.class, ExternalId::of),
          new TextValue<>(EntityType.class, EntityType::of),
          new TextValue<>(SystemName.class, SystemName::of));
}
