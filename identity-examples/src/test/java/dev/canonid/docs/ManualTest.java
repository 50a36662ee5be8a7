package dev.canonid.docs;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Holds the manual to the code: its Java is code that tests run, and its links lead somewhere. */
final class ManualTest {
  private static final Path ROOT = Path.of("..").toAbsolutePath().normalize();
  private static final Pattern FENCE =
      Pattern.compile("(?ms)(?:<!-- snippet: (\\S+) -->\\n+)?^```java\\n(.*?)^```");
  private static final Pattern MARKED =
      Pattern.compile("(?ms)^ *// docs:start (\\S+)\\n(.*?)^ *// docs:end");
  private static final Pattern LINK = Pattern.compile("]\\((?!https?:|#)([^)#]+)[^)]*\\)");

  @Test
  void everyJavaBlockIsCopiedFromItsSource() throws IOException {
    Map<String, String> sources = new HashMap<>();
    for (Path file : files(".java")) {
      MARKED
          .matcher(Files.readString(file))
          .results()
          .forEach(match -> sources.put(match.group(1), dedent(match.group(2))));
    }
    int blocks = 0;
    for (Path page : files(".md")) {
      for (MatchResult fence : FENCE.matcher(Files.readString(page)).results().toList()) {
        assertThat(dedent(fence.group(2)))
            .as("snippet %s in %s", fence.group(1), ROOT.relativize(page))
            .isEqualTo(sources.get(fence.group(1)));
        blocks++;
      }
    }
    assertThat(blocks).isPositive();
  }

  @Test
  void everyLinkLeadsToAFile() throws IOException {
    for (Path page : files(".md")) {
      LINK.matcher(Files.readString(page))
          .results()
          .forEach(
              link ->
                  assertThat(page.resolveSibling(link.group(1)))
                      .as("link in %s", ROOT.relativize(page))
                      .exists());
    }
  }

  @Test
  void readmeListsEveryPage() throws IOException {
    String readme = Files.readString(ROOT.resolve("README.md"));
    try (Stream<Path> pages = Files.list(ROOT.resolve("docs"))) {
      assertThat(pages)
          .isNotEmpty()
          .allSatisfy(page -> assertThat(readme).contains("(docs/" + page.getFileName() + ")"));
    }
  }

  private static String dedent(String code) {
    return code.stripTrailing().stripIndent();
  }

  private static List<Path> files(String ending) throws IOException {
    try (Stream<Path> all = Files.walk(ROOT)) {
      return all.filter(path -> path.toString().endsWith(ending))
          .filter(path -> !ROOT.relativize(path).toString().matches("(.*[/\\\\])?target[/\\\\].*"))
          .toList();
    }
  }
}
