// docs:start module-info
module shop {
  requires dev.canonid.jdbc;
}
// docs:end
