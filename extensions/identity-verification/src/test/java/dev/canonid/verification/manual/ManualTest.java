package dev.canonid.verification.manual;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.Test;

/** Holds the manual to the code: its Java is code that tests run, and its links lead somewhere. */
final class ManualTest {
  private static final Path ROOT = Path.of("../..").toAbsolutePath().normalize();
  private static final Pattern FENCE =
      Pattern.compile("(?ms)(?:<!-- (snippet|file): (\\S+) -->\\n+)?^```java\\n(.*?)^```");
  private static final Pattern MARKED =
      Pattern.compile("(?ms)^ *// docs:start (\\S+)\\n(.*?)^ *// docs:end");
  private static final Pattern JAVADOC_EXAMPLE =
      Pattern.compile("(?s)<!-- snippet: (\\S+) -->[\\s*]*<pre>\\{@code\\n(.+?)\\n *\\* }</pre>");

  @Test
  void everyJavaBlockIsCopiedFromItsSource() throws IOException {
    Map<String, String> sources = markedSources();
    int blocks = 0;
    for (Path page : files(".md")) {
      for (MatchResult fence : FENCE.matcher(Files.readString(page)).results().toList()) {
        if (page.endsWith("tutorial.md") && "file".equals(fence.group(1))) {
          continue; // TutorialTest compiles and runs these from the page itself.
        }
        assertThat(dedent(fence.group(3)))
            .as("snippet %s in %s", fence.group(2), ROOT.relativize(page))
            .isEqualTo(sources.get(fence.group(2)));
        blocks++;
      }
    }
    assertThat(blocks).isPositive();
  }

  @Test
  void everyMarkedJavadocExampleIsPartOfItsSource() throws IOException {
    Map<String, String> sources = markedSources();
    int examples = 0;
    for (Path file : files(".java")) {
      for (MatchResult example :
          JAVADOC_EXAMPLE.matcher(Files.readString(file)).results().toList()) {
        assertThat(sources.get(example.group(1)))
            .as("snippet %s in %s", example.group(1), ROOT.relativize(file))
            .contains(example.group(2).replaceAll("(?m)^ *\\* ?", ""));
        examples++;
      }
    }
    assertThat(examples).isPositive();
  }

  @Test
  void everyLinkLeadsToAFileAndAHeading() throws IOException {
    SoftAssertions softly = new SoftAssertions();
    for (Path page : files(".md")) {
      for (String link : Markdown.links(Files.readString(page))) {
        String where = "%s in %s".formatted(link, ROOT.relativize(page));
        String[] parts = link.split("#", 2);
        Path target = parts[0].isEmpty() ? page : page.resolveSibling(parts[0]);
        softly.assertThat(target).as(where).exists();
        if (parts.length == 2 && Files.exists(target)) {
          softly
              .assertThat(Markdown.anchors(Files.readString(target)))
              .as(where)
              .contains(parts[1]);
        }
      }
    }
    softly.assertAll();
  }

  @Test
  void linksAndAnchorsAreReadAsGitHubReadsThem() {
    String page =
        """
        # From 0.1.0 to 0.2.0
        ## The map's `entity_identity` view
        ## Größe & [speed](performance.md#method)
        ## Limits
        ```sh
        # Limits, in a [comment](nowhere.md)
        ```
        ### Limits
        See [above](#limits) and [the licence](https://www.apache.org/licenses/).
        """;
    assertThat(Markdown.anchors(page))
        .containsExactly(
            "from-010-to-020",
            "the-maps-entity_identity-view",
            "größe--speed",
            "limits",
            "limits-1");
    assertThat(Markdown.links(page)).containsExactly("performance.md#method", "#limits");
  }

  @Test
  void theContentsListEveryPage() throws IOException {
    Path docs = ROOT.resolve("docs");
    Path contents = docs.resolve("README.md");
    assertThat(filesIn(docs).filter(page -> page.toString().endsWith(".md")))
        .contains(contents)
        .isSubsetOf(
            Stream.concat(
                    Stream.of(contents),
                    Markdown.links(Files.readString(contents)).stream().map(docs::resolve))
                .toList());
  }

  private static Map<String, String> markedSources() throws IOException {
    Map<String, String> sources = new HashMap<>();
    for (Path file : files(".java")) {
      MARKED
          .matcher(Files.readString(file))
          .results()
          .forEach(match -> sources.put(match.group(1), dedent(match.group(2))));
    }
    return sources;
  }

  private static String dedent(String code) {
    return code.stripTrailing().stripIndent();
  }

  private static List<Path> files(String ending) throws IOException {
    return filesIn(ROOT).filter(path -> path.toString().endsWith(ending)).toList();
  }

  /** Never enters the folders where the build and Git delete files, which would end a walk. */
  private static Stream<Path> filesIn(Path folder) throws IOException {
    List<Path> found = new ArrayList<>();
    try (Stream<Path> entries = Files.list(folder)) {
      for (Path entry : entries.toList()) {
        if (!Files.isDirectory(entry)) {
          found.add(entry);
        } else if (!entry.endsWith("target") && !entry.endsWith(".git")) {
          filesIn(entry).forEach(found::add);
        }
      }
    }
    return found.stream();
  }
}
