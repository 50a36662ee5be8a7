// docs:start module-info
module shop {
  requires dev.canonid;
  requires dev.canonid.jdbc;
  // An automatic module cannot ask for these two, which dev.canonid.jdbc and Jdbi use.
  requires com.zaxxer.hikari;
  requires io.leangen.geantyref;
}
// docs:end
