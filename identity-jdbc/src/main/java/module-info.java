/** The ID map on PostgreSQL, MySQL, MariaDB or H2. */
@SuppressWarnings({
  "requires-automatic", // Jdbi, Flyway and the drivers have no descriptors.
  "module" // The modules that it exports to are built after this one.
})
module dev.canonid.jdbc {
  requires transitive dev.canonid;
  requires transitive java.sql;
  requires com.zaxxer.hikari;
  requires flyway.core;
  requires org.jdbi.v3.core;
  requires org.jdbi.v3.sqlobject;
  requires org.slf4j;

  // Jdbi needs this, and as an automatic module cannot say so.
  requires io.leangen.geantyref;

  // The application brings those of these that it uses.
  requires static com.github.benmanes.caffeine;
  requires static com.h2database;
  requires static micrometer.core;
  requires static org.postgresql.jdbc;

  exports dev.canonid.jdbc;

  // These hold what only our own modules need.
  exports dev.canonid.jdbc.internal.cli to
      dev.canonid.cli;
  exports dev.canonid.jdbc.internal to
      dev.canonid.kit;
  exports dev.canonid.jdbc.internal.db to
      dev.canonid.kit;
  exports dev.canonid.jdbc.internal.dialect to
      dev.canonid.kit;
  exports dev.canonid.jdbc.internal.dialect.mysql to
      dev.canonid.kit;
  exports dev.canonid.jdbc.internal.schema to
      dev.canonid.kit;
  exports dev.canonid.jdbc.internal.store to
      dev.canonid.kit;

  // The pool makes H2LockTimeoutOverride by its name, and H2 makes H2UninterruptiblePath.
  exports dev.canonid.jdbc.internal.dialect.h2 to
      com.h2database,
      com.zaxxer.hikari;

  // Jdbi implements MapStatements, and makes its records.
  opens dev.canonid.jdbc.internal.store to
      org.jdbi.v3.core,
      org.jdbi.v3.sqlobject;

  uses dev.canonid.jdbc.internal.store.StoreExtension;
}
