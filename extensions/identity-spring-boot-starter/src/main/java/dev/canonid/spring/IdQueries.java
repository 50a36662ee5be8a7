package dev.canonid.spring;

import dev.canonid.CanonicalId;
import org.springframework.beans.factory.BeanFactory;
import org.springframework.beans.factory.config.BeanPostProcessor;
import org.springframework.data.domain.Pageable;
import org.springframework.data.domain.Sort;
import org.springframework.data.jpa.repository.QueryRewriter;
import org.springframework.data.jpa.repository.query.BeanFactoryQueryRewriterProvider;
import org.springframework.data.jpa.repository.query.JpaQueryMethod;
import org.springframework.data.jpa.repository.support.JpaRepositoryFactory;
import org.springframework.data.jpa.repository.support.JpaRepositoryFactoryBean;

/**
 * Lets a repository's {@code select p.id from ...} return IDs. Spring Data takes any record for a
 * projection and selects {@code new CanonicalId(p.id)}, which Hibernate refuses. This undoes that.
 */
final class IdQueries implements BeanPostProcessor {
  private static final String CONSTRUCTOR = "new " + CanonicalId.class.getName() + "(";

  private final BeanFactoryQueryRewriterProvider usual;

  IdQueries(BeanFactory beans) {
    this.usual = new BeanFactoryQueryRewriterProvider(beans);
  }

  @Override
  public Object postProcessBeforeInitialization(Object bean, String name) {
    if (bean instanceof JpaRepositoryFactoryBean<?, ?, ?> repository) {
      repository.addRepositoryFactoryCustomizer(
          factory -> {
            if (factory instanceof JpaRepositoryFactory jpa) {
              jpa.setQueryRewriterProvider(this::rewriterFor);
            }
          });
    }
    return bean;
  }

  private QueryRewriter rewriterFor(JpaQueryMethod method) {
    QueryRewriter own = usual.getQueryRewriter(method);
    return method.getReturnedObjectType() == CanonicalId.class ? new Unwrapping(own) : own;
  }

  private record Unwrapping(QueryRewriter next) implements QueryRewriter {
    @Override
    public String rewrite(String query, Sort sort) {
      return next.rewrite(query.replace(CONSTRUCTOR, "("), sort);
    }

    @Override
    public String rewrite(String query, Pageable page) {
      return next.rewrite(query.replace(CONSTRUCTOR, "("), page);
    }
  }
}
