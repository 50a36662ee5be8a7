package dev.canonid.verification.architecture;

import static com.tngtech.archunit.base.DescribedPredicate.not;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.belongToAnyOf;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.Dependency;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import dev.canonid.jdbc.HostTransactions;
import dev.canonid.jdbc.JdbcAdmin;
import dev.canonid.spi.Engine;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Holds the code to the diagram in the manual. There are two exceptions. {@link Engine} is among
 * the types of {@code spi}, but stands above the internal packages. {@link HostTransactions} is
 * among those of {@code jdbc}, but stands below them.
 */
final class LayeringTest {
  private static final Path ROOT = Path.of("../..");
  private static final Diagram DIAGRAM =
      new Diagram(ROOT.resolve("docs/contributing/architecture.md"));
  private static final String DIALECT = "dev.canonid.jdbc.internal.dialect";
  private static final String KIT_DIALECT = "dev.canonid.jdbc.internal.kit.dialect";
  private static final Pattern COMMENT = Pattern.compile("(?s)/\\*.*?\\*/|(?m:^\\s*//[^\\n]*)");

  /** The packaged identity-json has its parser under our name. */
  private static final String JSON_PARSER = "dev.canonid.json.internal.jackson";

  private static final JavaClasses PRODUCT =
      new ClassFileImporter()
          .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
          .withImportOption(location -> !location.contains("-tests.jar"))
          .withImportOption(location -> !location.contains(JSON_PARSER.replace('.', '/')))
          .importPackages("dev.canonid");

  @Test
  void diagramNamesEveryPackage() {
    assertThat(DIAGRAM.packages())
        .hasSameElementsAs(PRODUCT.stream().map(JavaClass::getPackageName).toList());
  }

  /** This also fails for a module that is missing from this module's class path. */
  @Test
  void everyPackageOfEveryModuleIsCheckedAndIsInOneJar() throws IOException {
    List<String> packages = new ArrayList<>();
    Matcher module =
        Pattern.compile("<module>(.*)<").matcher(Files.readString(ROOT.resolve("pom.xml")));
    while (module.find()) {
      packages.addAll(packagesOf(module.group(1)));
    }
    assertThat(packages).containsExactlyInAnyOrderElementsOf(DIAGRAM.packages());
  }

  @Test
  void everyUseFollowsTheArrows() {
    assertThat(
            uses()
                .filter(use -> !DIAGRAM.allows(from(use), to(use)))
                .map(Dependency::getDescription))
        .isEmpty();
  }

  @Test
  void everyArrowIsUsedAndNoneLeadsBack() {
    assertThat(DIAGRAM.arrows())
        .isSubsetOf(uses().map(use -> DIAGRAM.between(from(use), to(use))).distinct().toList())
        .noneMatch(arrow -> DIAGRAM.leads(arrow.to(), arrow.from()));
  }

  @ParameterizedTest
  @CsvSource({"dev.canonid.jdbc", "dev.canonid.spi"})
  void anApiPackageHoldsOnlyPublicTypes(String name) {
    classes()
        .that()
        .resideInAPackage(name)
        .and()
        .areTopLevelClasses()
        .and()
        .doNotHaveSimpleName("package-info")
        .should()
        .bePublic()
        .check(PRODUCT);
  }

  @Test
  void onlyTheListOfDatabasesUsesADialectsPackage() {
    noClasses()
        .that()
        .resideOutsideOfPackages(DIALECT + ".*", KIT_DIALECT)
        .and()
        .doNotBelongToAnyOf(JdbcAdmin.Product.class)
        .should()
        .dependOnClassesThat()
        .resideInAPackage(DIALECT + ".*")
        .check(PRODUCT);
  }

  @ParameterizedTest
  @CsvSource({
    "h2, org.h2.., (?i).*h2.*",
    "postgresql, org.postgresql.., (?i).*(postgres|\\bpg_).*"
  })
  void onlyItsDialectTouchesADriverOrNamesItsDatabase(String dialect, String driver, String name)
      throws IOException {
    noClasses()
        .that()
        .resideOutsideOfPackage(DIALECT + "." + dialect)
        .should()
        .dependOnClassesThat()
        .resideInAPackage(driver)
        .check(PRODUCT);

    try (Stream<Path> store = Files.walk(ROOT.resolve("identity-jdbc/src/main/java/dev"));
        Stream<Path> kit = Files.walk(ROOT.resolve("extensions/identity-kit/src/main/java/dev"))) {
      for (Path file : Stream.concat(store, kit).filter(Files::isRegularFile).toList()) {
        // A dialect may advise another database in an error.
        if (!file.getParent().getParent().endsWith("dialect")
            && !file.getParent().endsWith("kit/dialect")
            && !file.endsWith("JdbcAdmin.java")) {
          String code = COMMENT.matcher(Files.readString(file)).replaceAll("");
          assertThat(code.lines().filter(line -> line.matches(name))).as("%s", file).isEmpty();
        }
      }
    }
  }

  @Test
  void nothingBelowTheEntryPointUsesIt() {
    noClasses()
        .that()
        .resideInAnyPackage("dev.canonid.internal..", "dev.canonid.spi")
        .and()
        .doNotBelongToAnyOf(Engine.class)
        .should()
        .dependOnClassesThat()
        .belongToAnyOf(Engine.class)
        .check(PRODUCT);
  }

  /** The class path would allow any use, and the module path would refuse it only at run time. */
  @ParameterizedTest
  @CsvSource({
    "jdbc, spi internal internal.engine internal.write internal.shortcuts internal.text",
    "console, jdbc.internal.console",
    "cli, internal.text jdbc.internal.cli",
    "spring, ''",
    "examples, ''"
  })
  void aModuleUsesOnlyTheInternalPackagesThatAreMeantForIt(String module, String allowed) {
    String own = "dev.canonid." + module;
    assertThat(
            uses()
                .filter(use -> from(use).startsWith(own) && !to(use).startsWith(own))
                .filter(use -> to(use).matches(".*\\.(internal|spi)\\b.*"))
                .map(use -> to(use).substring("dev.canonid.".length()))
                .distinct())
        .isSubsetOf(allowed.split(" "));
  }

  /** The packages in a module's main source. */
  private static List<String> packagesOf(String module) throws IOException {
    Path source = ROOT.resolve(module).resolve("src/main/java");
    try (Stream<Path> files = Files.exists(source) ? Files.walk(source) : Stream.empty()) {
      return files
          .filter(file -> Files.isRegularFile(file) && !file.endsWith("module-info.java"))
          .map(file -> source.relativize(file.getParent()).toString().replace(File.separator, "."))
          .distinct()
          .toList();
    }
  }

  /** Every use of one of the product's packages by another. */
  private static Stream<Dependency> uses() {
    return PRODUCT.stream()
        .filter(not(belongToAnyOf(Engine.class)))
        .flatMap(type -> type.getDirectDependenciesFromSelf().stream())
        .filter(use -> !belongToAnyOf(HostTransactions.class).test(use.getTargetClass()))
        .filter(use -> !to(use).startsWith(JSON_PARSER))
        .filter(use -> to(use).startsWith("dev.canonid") && !to(use).equals(from(use)));
  }

  private static String from(Dependency use) {
    return use.getOriginClass().getPackageName();
  }

  private static String to(Dependency use) {
    return use.getTargetClass().getPackageName();
  }
}
