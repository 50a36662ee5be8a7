package dev.canonid.architecture;

import static com.tngtech.archunit.base.DescribedPredicate.not;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.belongToAnyOf;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import dev.canonid.spi.Engine;
import java.util.List;
import org.junit.jupiter.api.Test;

/**
 * A package uses only those in the layers below its own. The one exception is {@link Engine}: it
 * was released in {@code spi}, among the store's types, but stands above the internal packages.
 */
final class LayeringTest {
  /** From the top down. */
  private static final List<List<String>> LAYERS =
      List.of(
          List.of("dev.canonid.cli"),
          List.of(
              "dev.canonid.cli.mapping",
              "dev.canonid.cli.steward",
              "dev.canonid.cli.audit",
              "dev.canonid.cli.transfer",
              "dev.canonid.cli.admin",
              "dev.canonid.cli.work",
              "dev.canonid.cli.demo"),
          List.of("dev.canonid.cli.command", "dev.canonid.cli.table"),
          List.of("dev.canonid.cli.output"),
          List.of("dev.canonid.examples.."),
          List.of(
              "dev.canonid.jdbc.saga",
              "dev.canonid.jdbc.calls",
              "dev.canonid.jdbc.messaging",
              "dev.canonid.jdbc.work",
              "dev.canonid.jdbc.numbers"),
          List.of("dev.canonid.jdbc.work.internal"),
          List.of("dev.canonid.jdbc"),
          List.of("dev.canonid.jdbc.internal"),
          List.of("dev.canonid.testing"),
          List.of("dev.canonid.adapter"),
          List.of("dev.canonid.internal.kit"),
          List.of("dev.canonid.internal"),
          List.of(
              "dev.canonid.internal.load",
              "dev.canonid.internal.audit",
              "dev.canonid.internal.verify"),
          List.of("dev.canonid.internal.write"),
          List.of("dev.canonid.internal.engine"),
          List.of("dev.canonid.spi"),
          List.of("dev.canonid"));

  private static final JavaClasses PRODUCT =
      new ClassFileImporter()
          .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
          .withImportOption(location -> !location.contains("-tests.jar"))
          .importPackages("dev.canonid");

  @Test
  void everyClassIsInALayer() {
    classes().should().resideInAnyPackage(packages(0, LAYERS.size())).check(PRODUCT);
  }

  @Test
  void noLayerUsesOneAboveIt() {
    for (int layer = 1; layer < LAYERS.size(); layer++) {
      noClasses()
          .that()
          .resideInAnyPackage(packages(layer, layer + 1))
          .and()
          .doNotBelongToAnyOf(Engine.class)
          .should()
          .dependOnClassesThat()
          .resideInAnyPackage(packages(0, layer))
          .check(PRODUCT);
    }
  }

  @Test
  void packagesWithinALayerFormNoCycle() {
    slices()
        .matching("dev.canonid.(**)")
        .should()
        .beFreeOfCycles()
        .ignoreDependency(belongToAnyOf(Engine.class), resideInAPackage("dev.canonid.internal.."))
        .check(PRODUCT);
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

  /**
   * On the class path nothing else holds this, and on the module path it would fail only when run.
   */
  @Test
  void theJdbcModuleUsesOnlyTheInternalPackageThatIsExportedToIt() {
    noClasses()
        .that()
        .resideInAPackage("dev.canonid.jdbc..")
        .should()
        .dependOnClassesThat(
            resideInAPackage("dev.canonid.internal..")
                .and(not(resideInAPackage("dev.canonid.internal.kit"))))
        .check(PRODUCT);
  }

  @Test
  void spiHoldsOnlyWhatAStoresAuthorSees() {
    classes()
        .that()
        .resideInAPackage("dev.canonid.spi")
        .and()
        .doNotHaveSimpleName("package-info")
        .should()
        .bePublic()
        .check(PRODUCT);
  }

  @Test
  void theCommandLineAndTheDemosUseThePublicApiAlone() {
    noClasses()
        .that()
        .resideInAnyPackage("dev.canonid.cli..", "dev.canonid.examples..")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("dev.canonid..internal..", "dev.canonid.spi..")
        .check(PRODUCT);
  }

  private static String[] packages(int fromLayer, int toLayer) {
    return LAYERS.subList(fromLayer, toLayer).stream().flatMap(List::stream).toArray(String[]::new);
  }
}
