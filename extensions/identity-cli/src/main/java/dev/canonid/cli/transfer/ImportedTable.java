package dev.canonid.cli.transfer;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.canonid.cli.output.FileProgressBar;
import dev.canonid.cli.output.Output;
import dev.canonid.cli.table.TableReader;
import dev.canonid.cli.table.columns.Table;
import dev.canonid.cli.table.columns.TableOptions;
import dev.canonid.cli.table.source.InputFile;
import dev.canonid.cli.table.source.QueryRows;
import java.io.Closeable;
import java.io.IOException;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.io.function.Uncheck;
import org.jspecify.annotations.Nullable;

/**
 * An import's table, which is opened on first use. A sync must begin before its query does: only
 * then can it tell which of the map's changes the result may lack.
 */
final class ImportedTable implements Closeable {
  private final ImportSource source;
  private final TableOptions options;
  private final Map<String, String> environment;
  private final Output output;
  private @Nullable InputFile file;
  private @Nullable QueryRows query;
  private @Nullable TableReader reader;

  ImportedTable(
      ImportSource source, TableOptions options, Map<String, String> environment, Output output) {
    this.source = source;
    this.options = options;
    this.environment = environment;
    this.output = output;
  }

  /** On the first call, checks the whole file or starts the query. */
  TableReader reader() {
    if (reader == null) {
      reader = source.isQuery() ? startQuery() : Uncheck.get(this::checkFile);
    }
    return reader;
  }

  Optional<String> key() {
    return options.key();
  }

  private TableReader startQuery() {
    options.asIs = true;
    query =
        new QueryRows(
            requireNonNull(source.url),
            environment.get("CANONID_SOURCE_USER"),
            environment.get("CANONID_SOURCE_PASSWORD"),
            requireNonNull(source.query));
    return new TableReader(Table.of(QueryRows.NAME, query, query.names(), options), options);
  }

  private TableReader checkFile() throws IOException {
    file = options.open(requireNonNull(source.path));
    TableReader table = new TableReader(Table.of(file, options, options.wanted()), options);
    showProgress("Checking", file);
    table.check();
    if (table.headerLine() > 1 && options.headerLine == null && options.header == null) {
      output.note("Line " + table.headerLine() + " is read as the header.");
    }
    showProgress("Loading", file);
    return table;
  }

  // Only JDK 22 to 24 have a console without a terminal; --no-progress serves there.
  @SuppressWarnings("SystemConsoleNull")
  private void showProgress(String task, InputFile read) throws IOException {
    if (requireNonNullElse(source.progress, System.console() != null && !output.isJson())) {
      read.watch(FileProgressBar.bar(output, task, read.size()));
    }
  }

  @Override
  public void close() throws IOException {
    if (query != null) {
      query.close();
    }
    if (file != null) {
      file.close();
    }
  }
}
