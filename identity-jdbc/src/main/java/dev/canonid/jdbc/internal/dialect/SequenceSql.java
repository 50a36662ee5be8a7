package dev.canonid.jdbc.internal.dialect;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.OptionalLong;

/** Compares a database's sequences with the rows that hold their numbers, and moves them on. */
public interface SequenceSql {
  /** Whether this session could draw a number, which one on a read-only replica cannot. */
  boolean mayDraw(Connection connection, Schema schema, String sequence) throws SQLException;

  /** Returns the last number that the sequence has used up. Empty if this session may not know. */
  OptionalLong lastDrawn(Connection connection, Schema schema, String sequence) throws SQLException;

  /** A query for the highest {@code seq} among the journal's newest entries. It scans no table. */
  String newestSeq();

  /** A statement after which the sequence gives only higher numbers than this one. */
  String skipTo(String sequence, long number);
}
