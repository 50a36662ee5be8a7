package dev.canonid.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.canonid.Alias;
import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.function.Function;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Opening a map and its first look-up start neither Jdbi nor Flyway, which are slow to load. */
final class LazyStartTest {
  /** Loads the library anew, without those two. The drivers are shared with the test. */
  private static final class WithoutSlowLibraries extends URLClassLoader {
    WithoutSlowLibraries() throws IOException {
      super(new URL[0], LazyStartTest.class.getClassLoader());
      for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
        addURL(Path.of(entry).toUri().toURL());
      }
    }

    @Override
    protected synchronized Class<?> loadClass(String name, boolean resolve)
        throws ClassNotFoundException {
      if (name.equals("org.jdbi.v3.core.Jdbi") || name.startsWith("org.flywaydb.")) {
        throw new ClassNotFoundException(name);
      }
      if (!name.startsWith("dev.canonid.") || name.endsWith(".H2LockTimeoutOverride")) {
        return super.loadClass(name, resolve);
      }
      Class<?> loaded = findLoadedClass(name);
      return loaded != null ? loaded : findClass(name);
    }
  }

  /** Takes a URL, looks up an ID, and returns work that needs Jdbi. */
  public static final class Program implements Function<String, Runnable> {
    @Override
    public Runnable apply(String url) {
      try (JdbcIdentities map = JdbcIdentities.open(url)) {
        assertThat(map.resolve(Alias.of("order", "portal", "unknown"))).isEmpty();
      }
      return () -> {
        try (JdbcIdentities map = JdbcIdentities.open(url)) {
          map.steward().stats();
        }
      };
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"H2", "POSTGRESQL"})
  @SuppressWarnings("unchecked") // It is a Program.
  void aNewStoreAndAnExistingOneAnswerWithoutThem(TestDatabase database) throws Exception {
    String url = database.newUrl();
    try (URLClassLoader loader = new WithoutSlowLibraries()) {
      Function<String, Runnable> program =
          (Function<String, Runnable>)
              loader.loadClass(Program.class.getName()).getConstructor().newInstance();

      assertThat(program.apply(url)).isNotNull();
      try (JdbcIdentities map = JdbcIdentities.open(url)) {
        map.register(Alias.of("order", "portal", "10482"));
      }
      Runnable needsJdbi = program.apply(url);

      assertThatThrownBy(needsJdbi::run).hasMessageContaining("A library is missing");
    }
  }
}
