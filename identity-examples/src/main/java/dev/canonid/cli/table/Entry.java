package dev.canonid.cli.table;

import java.util.List;

/** A row with the IDs that it seems to give, and their type as written. */
record Entry(Row row, String type, List<Candidate> ids) {}
