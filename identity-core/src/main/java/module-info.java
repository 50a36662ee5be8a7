/** Maps IDs between systems: the API, the engine and an in-memory store. */
@SuppressWarnings({
  "requires-automatic", // uuid-creator has a stable name, but no descriptor.
  "module" // dev.canonid.jdbc is built after this module.
})
module dev.canonid {
  requires com.github.f4b6a3.uuid;
  requires static transitive org.jspecify;

  exports dev.canonid;
  exports dev.canonid.adapter;
  exports dev.canonid.spi;
  exports dev.canonid.testing;
  exports dev.canonid.internal.kit to
      dev.canonid.jdbc;
}
