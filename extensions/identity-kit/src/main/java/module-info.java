/** The durable adapter kit, which keeps its tables beside those of the ID map. */
@SuppressWarnings({
  "requires-automatic", // Jdbi and the optional libraries have no descriptors.
  "module" // The module that it exports to is built after this one.
})
module dev.canonid.kit {
  requires transitive dev.canonid.jdbc;
  requires com.github.f4b6a3.uuid;
  requires org.jdbi.v3.core;
  requires org.jdbi.v3.sqlobject;
  requires org.slf4j;

  // The application brings those of these that it uses.
  requires static io.github.resilience4j.circuitbreaker;
  requires static io.github.resilience4j.ratelimiter;
  requires static micrometer.commons;
  requires static micrometer.core;
  requires static micrometer.observation;

  exports dev.canonid.jdbc.calls;
  exports dev.canonid.jdbc.feed;
  exports dev.canonid.jdbc.messaging;
  exports dev.canonid.jdbc.numbers;
  exports dev.canonid.jdbc.review;
  exports dev.canonid.jdbc.saga;
  exports dev.canonid.jdbc.sync;
  exports dev.canonid.jdbc.work;
  exports dev.canonid.jdbc.internal.console to
      dev.canonid.console;

  // Jdbi implements SyncSql.
  opens dev.canonid.jdbc.internal.sync to
      org.jdbi.v3.core,
      org.jdbi.v3.sqlobject;

  // Jdbi implements ReviewSql.
  opens dev.canonid.jdbc.internal.review to
      org.jdbi.v3.core,
      org.jdbi.v3.sqlobject;

  provides dev.canonid.jdbc.internal.store.StoreExtension with
      dev.canonid.jdbc.internal.extension.KitExtension;
}
