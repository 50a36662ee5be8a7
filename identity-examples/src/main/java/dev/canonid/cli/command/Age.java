package dev.canonid.cli.command;

import static java.util.Objects.requireNonNull;

import dev.canonid.cli.output.Failure;
import dev.canonid.cli.output.Words;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.CommandLine.Option;

/** The option {@code --older-than} of the commands that purge. */
public final class Age {
  private static final Pattern TEXT = Pattern.compile("(\\d{1,9})([dhms])");
  private static final Map<String, ChronoUnit> UNITS =
      Map.of(
          "d",
          ChronoUnit.DAYS,
          "h",
          ChronoUnit.HOURS,
          "m",
          ChronoUnit.MINUTES,
          "s",
          ChronoUnit.SECONDS);

  @Option(
      names = "--older-than",
      paramLabel = "AGE",
      required = true,
      description = "How long ago it finished, such as 30d, 12h, 5m or 0s.")
  String text = "";

  public Duration duration() {
    Matcher age = TEXT.matcher(text);
    if (!age.matches()) {
      throw Failure.badInput(Words.quote(text) + " is not an age such as 30d, 12h, 5m or 0s.");
    }
    return Duration.of(Long.parseLong(age.group(1)), requireNonNull(UNITS.get(age.group(2))));
  }
}
