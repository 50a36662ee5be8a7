package dev.canonid.jdbc.internal.dialect;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/**
 * Rendered SQL for plain JDBC, in which a dialect may mention a parameter as often as it needs.
 *
 * @param order for each question mark, the index of its argument
 */
public record NumberedSql(String sql, List<Integer> order) {
  private static final Pattern PARAMETER = Pattern.compile("\\?(\\d)");

  /** Takes SQL whose parameters are written {@code ?1} to {@code ?9}. */
  public static NumberedSql of(String sql) {
    return new NumberedSql(
        PARAMETER.matcher(sql).replaceAll("?"),
        PARAMETER.matcher(sql).results().map(hit -> Integer.parseInt(hit.group(1)) - 1).toList());
  }

  public BoundSql bind(Object... arguments) {
    List<Object> values = new ArrayList<>(order.size());
    for (int index : order) {
      values.add(arguments[index]);
    }
    return new BoundSql(sql, values);
  }
}
