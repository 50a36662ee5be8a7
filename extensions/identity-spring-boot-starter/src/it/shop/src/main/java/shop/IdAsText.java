package shop;

import dev.canonid.CanonicalId;
import jakarta.persistence.AttributeConverter;

/** From before the shop had the starter. */
class IdAsText implements AttributeConverter<CanonicalId, String> {
  @Override
  public String convertToDatabaseColumn(CanonicalId id) {
    return id == null ? null : "id:" + id;
  }

  @Override
  public CanonicalId convertToEntityAttribute(String text) {
    return text == null ? null : CanonicalId.of(text.substring("id:".length()));
  }
}
