package dev.canonid.spring.internal;

import org.hibernate.boot.model.TypeContributions;
import org.hibernate.boot.model.TypeContributor;
import org.hibernate.service.ServiceRegistry;

/** Found by Hibernate itself, so that it applies to every persistence unit and in test slices. */
public final class HibernateTypes implements TypeContributor {
  @Override
  public void contribute(TypeContributions types, ServiceRegistry services) {
    types.contributeJavaType(new CanonicalIdJavaType());
  }
}
