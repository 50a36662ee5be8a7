package dev.canonid.verification.manual;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.platform.commons.support.AnnotationSupport.findAnnotatedMethods;
import static org.junit.platform.commons.support.HierarchyTraversalMode.TOP_DOWN;

import dev.canonid.jdbc.JavaCommand;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.platform.commons.support.ReflectionSupport;

/**
 * Follows each tutorial: saves the page's files, compiles them, and runs its programs and tests.
 */
@ParameterizedClass
@CsvSource({"map, identity-jdbc, 1", "adapters, identity-kit, 0"})
final class TutorialTest {
  private static final String CLASS_PATH = System.getProperty("java.class.path");
  private static final String TEST_SOURCES = "src/test/java/";

  private final String page;
  private final String artifact;
  private final int tests;

  @TempDir Path project;

  TutorialTest(String folder, String artifact, int tests) throws IOException {
    this.page = Files.readString(Path.of("../../docs", folder, "tutorial.md"));
    this.artifact = artifact;
    this.tests = tests;
  }

  @Test
  void programsPrintWhatThePageShowsAndTestsPass() throws Exception {
    compile();
    Map<String, String> outputs = blocks("output");
    assertThat(outputs).isNotEmpty();
    for (Map.Entry<String, String> output : outputs.entrySet()) {
      assertThat(page).contains("-Dexec.mainClass=" + output.getKey() + "\n");
      assertThat(run(output.getKey())).isEqualToNormalizingNewlines(output.getValue());
    }
    assertThat(runTests()).isEqualTo(tests);
  }

  @Test
  void pomNamesTheVersionsOfThisBuild() throws IOException {
    String build = Files.readString(Path.of("../../pom.xml"));
    assertThat(blocks("file").get("pom.xml"))
        .containsIgnoringWhitespaces(dependency(artifact, property(build, "version")))
        .containsIgnoringWhitespaces(dependency("h2", property(build, "h2.version")));
  }

  private void compile() throws IOException {
    List<String> arguments =
        new ArrayList<>(List.of("-proc:none", "-cp", CLASS_PATH, "-d", project.toString()));
    for (Map.Entry<String, String> block : blocks("file").entrySet()) {
      if (block.getKey().endsWith(".java")) {
        assertThat(page).as("where to save it").contains("`" + block.getKey() + "`");
        Path file = project.resolve(block.getKey());
        Files.createDirectories(file.getParent());
        arguments.add(Files.writeString(file, block.getValue()).toString());
      }
    }
    ByteArrayOutputStream errors = new ByteArrayOutputStream();
    int exit =
        ToolProvider.getSystemJavaCompiler()
            .run(null, null, errors, arguments.toArray(String[]::new));
    assertThat(exit).as(errors.toString(Charset.defaultCharset())).isZero();
  }

  private String run(String mainClass) throws IOException, InterruptedException {
    Path out = project.resolve("out.txt");
    Path err = project.resolve("err.txt");
    Process process =
        JavaCommand.of("-cp", project + File.pathSeparator + CLASS_PATH, mainClass)
            .redirectErrorStream(false)
            .redirectOutput(out.toFile())
            .redirectError(err.toFile())
            .start();
    try {
      int exit = process.waitFor();
      assertThat(exit).as(Files.readString(err)).isZero();
      return Files.readString(out);
    } finally {
      process.destroyForcibly();
    }
  }

  /** Runs each test method of the page on a new instance, and returns how many there were. */
  private int runTests() throws IOException, ReflectiveOperationException {
    int count = 0;
    URL[] classes = {project.toUri().toURL()};
    try (URLClassLoader loader = new URLClassLoader(classes, getClass().getClassLoader())) {
      for (String file : blocks("file").keySet()) {
        if (file.startsWith(TEST_SOURCES)) {
          String name = file.replace(TEST_SOURCES, "").replace(".java", "").replace('/', '.');
          Class<?> type = loader.loadClass(name);
          for (Method test : findAnnotatedMethods(type, Test.class, TOP_DOWN)) {
            ReflectionSupport.invokeMethod(test, ReflectionSupport.newInstance(type));
            count++;
          }
        }
      }
    }
    return count;
  }

  /** The page's blocks that follow a comment such as {@code <!-- file: NAME -->}, by name. */
  private Map<String, String> blocks(String kind) {
    return Pattern.compile("(?s)<!-- " + kind + ": (\\S+) -->\\n```\\w+\\n(.*?)```")
        .matcher(page)
        .results()
        .collect(toMap(match -> match.group(1), match -> match.group(2)));
  }

  private static String property(String pom, String name) {
    return Pattern.compile("<" + name + ">(.*?)<")
        .matcher(pom)
        .results()
        .findFirst()
        .orElseThrow()
        .group(1);
  }

  private static String dependency(String artifact, String version) {
    return "<artifactId>%s</artifactId><version>%s</version>".formatted(artifact, version);
  }
}
