package dev.canonid.cli.table.source;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonParseException;
import com.google.gson.Strictness;
import com.google.gson.reflect.TypeToken;
import com.google.gson.stream.JsonReader;
import com.google.gson.stream.JsonToken;
import dev.canonid.cli.output.Failure;
import dev.canonid.cli.output.Wording;
import java.io.BufferedReader;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.io.function.IOSupplier;
import org.apache.commons.io.function.Uncheck;
import org.jspecify.annotations.Nullable;

/** Reads flat objects as rows: those in a JSON list or object, or one on each line. */
public final class JsonRows implements RowSource {
  /** The column that has each row's name in the outer object. It is there only if asked for. */
  public static final String KEY = "_key";

  private static final Gson GSON = new GsonBuilder().setStrictness(Strictness.STRICT).create();

  /** This takes a number as it is written, and refuses a nested value and a repeated name. */
  private static final TypeToken<Map<String, String>> FLAT = new TypeToken<>() {};

  private final InputFile file;
  private final boolean withKeys;
  private final Map<String, Integer> columns = new LinkedHashMap<>();
  private long row;

  /** Reads the whole file, since any object may bring a new column. */
  public JsonRows(InputFile file, boolean withKeys) throws IOException {
    this.file = file;
    this.withKeys = withKeys;
    try (Stream<TableRow> rows = open(1)) {
      rows.forEach(each -> {});
    }
    if (columns.containsKey("0") && names().stream().allMatch(name -> name.matches("\\d+"))) {
      throw Failure.badInput(
          file
              + " has an object for each column, and not for each row. From pandas, save it with orient='records'.");
    }
  }

  /** The objects' names, in the order in which they first appear. */
  public List<String> names() {
    return List.copyOf(columns.keySet());
  }

  @Override
  public Stream<TableRow> open(long firstLine) throws IOException {
    row = 0;
    StrictTextReader text = file.read();
    JsonReader json = GSON.newJsonReader(text);
    Stream<TableRow> rows =
        file.endsIn(".jsonl")
            ? new BufferedReader(text).lines().map(line -> parse(() -> toRow(line)))
            : RowSource.streamOf(() -> parse(() -> next(json, text)));
    return rows.onClose(() -> Uncheck.run(text::close));
  }

  private @Nullable TableRow next(JsonReader json, StrictTextReader text) throws IOException {
    text.startRow();
    if (row == 1 && json.peek() == JsonToken.BEGIN_OBJECT) {
      json.beginObject();
    } else if (row == 1) {
      json.beginArray();
    }
    if (json.hasNext()) {
      String key = json.peek() == JsonToken.NAME ? json.nextName() : null;
      refuseList(json.peek() == JsonToken.BEGIN_ARRAY, json.getPath());
      return toRow(key, GSON.getAdapter(FLAT).read(json));
    }
    json.skipValue(); // This takes the closing bracket or brace.
    var unused = json.peek(); // This fails if more follows.
    return null;
  }

  /** Gson would take a list for a map's pairs, and complain of the objects in it. */
  private static void refuseList(boolean isList, String path) {
    if (isList) {
      throw new JsonParseException(path + " is a list, where an object should be");
    }
  }

  private TableRow toRow(String line) {
    refuseList(line.stripLeading().startsWith("["), "the line");
    return toRow(null, GSON.fromJson(line, FLAT));
  }

  private TableRow toRow(@Nullable String key, @Nullable Map<String, String> object) {
    TableRow.Builder cells = new TableRow.Builder(file.toString(), row);
    if (key != null && withKeys) {
      cells.set(column(KEY), key, CellKind.PLAIN);
    }
    if (object != null) {
      object.forEach((name, text) -> cells.set(column(name), text, CellKind.PLAIN));
    }
    return cells.build(columns.size());
  }

  private int column(String name) {
    if (!columns.containsKey(name) && columns.size() == TableRow.MAX_COLUMNS) {
      throw file.unreadable(row, "the objects have more than 1,000 different names.");
    }
    return columns.computeIfAbsent(name, unseen -> columns.size());
  }

  private <T extends @Nullable TableRow> T parse(IOSupplier<T> nextRow) {
    row++;
    try {
      return nextRow.get();
    } catch (IOException | IllegalStateException | JsonParseException e) {
      String cause =
          String.valueOf(e.getMessage())
              .replaceAll("^[\\w.]+Exception: |Use JsonReader.* to accept |\\nSee .*", "");
      throw Failure.badInput(
          "%s, row %s: %s. A .json file is a list or an object of flat objects, and a .jsonl file has one on each line."
              .formatted(file, row, Wording.shorten(cause)));
    }
  }
}
