package dev.canonid.spring.internal;

import dev.canonid.CanonicalId;
import java.util.Comparator;
import org.hibernate.dialect.Dialect;
import org.hibernate.type.descriptor.WrapperOptions;
import org.hibernate.type.descriptor.java.AbstractClassJavaType;
import org.hibernate.type.descriptor.java.UUIDJavaType;
import org.hibernate.type.descriptor.jdbc.JdbcType;
import org.hibernate.type.descriptor.jdbc.JdbcTypeIndicators;
import org.jspecify.annotations.Nullable;

/** Stores an ID as Hibernate stores a UUID. An attribute converter would not apply to a key. */
final class CanonicalIdJavaType extends AbstractClassJavaType<CanonicalId> {
  private static final long serialVersionUID = 1;
  private static final UUIDJavaType UUIDS = UUIDJavaType.INSTANCE;

  CanonicalIdJavaType() {
    super(CanonicalId.class);
  }

  @Override
  public JdbcType getRecommendedJdbcType(JdbcTypeIndicators context) {
    return UUIDS.getRecommendedJdbcType(context);
  }

  @Override
  public long getDefaultSqlLength(Dialect dialect, JdbcType jdbcType) {
    return UUIDS.getDefaultSqlLength(dialect, jdbcType);
  }

  /** Hibernate sorts by key when it orders its updates. */
  @Override
  public Comparator<CanonicalId> getComparator() {
    return Comparator.comparing(CanonicalId::value);
  }

  @Override
  public CanonicalId fromString(CharSequence text) {
    return CanonicalId.parse(text.toString());
  }

  @Override
  public <X> @Nullable X unwrap(@Nullable CanonicalId id, Class<X> type, WrapperOptions options) {
    if (id == null) {
      return null;
    }
    return type.isInstance(id) ? type.cast(id) : UUIDS.unwrap(id.value(), type, options);
  }

  @Override
  public <X> @Nullable CanonicalId wrap(@Nullable X value, WrapperOptions options) {
    if (value == null) {
      return null;
    }
    return value instanceof CanonicalId id ? id : new CanonicalId(UUIDS.wrap(value, options));
  }
}
