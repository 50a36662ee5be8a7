package dev.canonid.jdbc.internal.db;

import static java.util.stream.Collectors.joining;

import dev.canonid.StoreException;
import dev.canonid.jdbc.internal.dialect.Dialect;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.module.ModuleDescriptor.Version;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;

/** Explains a failure to link, which comes of the versions that a host has pinned or excluded. */
public final class DependencyVersions {
  private record Library(String group, String name, String least) {}

  private static final Library JDBI = new Library("org.jdbi", "jdbi3-core", "3.45.4");
  private static final Library SQL_OBJECT = new Library("org.jdbi", "jdbi3-sqlobject", "3.45.4");
  private static final Library POOL = new Library("com.zaxxer", "HikariCP", "5.1.0");

  private static final String MISSING = "missing";

  private DependencyVersions() {}

  /**
   * Whether Jdbi's modules are there, in one version that is recent enough. If not, they may fail
   * only once they are used.
   */
  public static boolean jdbiFits() {
    String core = version(JDBI);
    return core.equals(version(SQL_OBJECT))
        && !core.equals(MISSING)
        && Version.parse(core).compareTo(Version.parse(JDBI.least())) >= 0;
  }

  /** Names the versions that were found, and the cure. */
  public static StoreException mismatch(Throwable failure, List<Dialect> dialects) {
    if (failure.toString().contains("benmanes")) {
      return new StoreException(
          "The cache needs Caffeine. Add com.github.ben-manes.caffeine:caffeine, and on the module path also `requires com.github.benmanes.caffeine`.",
          StoreException.Retry.NEVER,
          failure);
    }
    List<Library> needed = new ArrayList<>(List.of(POOL, flyway("flyway-core")));
    dialects.forEach(
        dialect ->
            dialect.administration().flywayModules().forEach(name -> needed.add(flyway(name))));
    needed.addAll(List.of(JDBI, SQL_OBJECT));
    String found =
        needed.stream()
            .map(it -> "%s %s (least %s)".formatted(it.name(), version(it), it.least()))
            .collect(joining(", "));
    return new StoreException(
        "A library is missing, or its version does not fit: %s. Found %s. Add what is missing, raise what is too old, and give the modules of Flyway one version, and those of Jdbi one."
            .formatted(failure, found),
        StoreException.Retry.NEVER,
        failure);
  }

  private static Library flyway(String module) {
    return new Library("org.flywaydb", module, "10.20.1");
  }

  private static String version(Library library) {
    String path = "META-INF/maven/%s/%s/pom.properties".formatted(library.group(), library.name());
    try (InputStream file = DependencyVersions.class.getClassLoader().getResourceAsStream(path)) {
      Properties maven = new Properties();
      if (file != null) {
        maven.load(file);
      }
      return maven.getProperty("version", MISSING);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
