package io.qfc;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import io.qfc.tools.server.Checkout;
import org.jspecify.annotations.NullMarked;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

import static com.tngtech.archunit.core.domain.JavaCall.Predicates.target;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideOutsideOfPackages;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.simpleName;
import static com.tngtech.archunit.core.domain.properties.HasOwner.Predicates.With.owner;
import static com.tngtech.archunit.core.domain.properties.HasReturnType.Predicates.rawReturnType;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noFields;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

/// The shape of the whole project. It lives in this module because this one is built last.
final class TestArchitecture
{
    private static JavaClasses classes;

    @BeforeAll
    static void importMainClasses()
            throws IOException
    {
        List<Path> directories = new ArrayList<>();
        for (String module : List.of("qfc-format", "qfc-metastore", "plugin", "qfc-tools", "qfc-benchmark")) {
            directories.add(Checkout.current().root().resolve(module).resolve("target/classes").toRealPath());
        }
        classes = new ClassFileImporter().withImportOption(location -> !location.contains("jmh_generated")).importPaths(directories);
    }

    @Test
    void testModulesDependOneWay()
    {
        layeredArchitecture().consideringOnlyDependenciesInLayers()
                .layer("format").definedBy("io.qfc.format..")
                .layer("metastore").definedBy("io.qfc.metastore..")
                .layer("plugin").definedBy("io.qfc.plugin..")
                .layer("tools").definedBy("io.qfc.tools..")
                .layer("benchmark").definedBy("io.qfc.benchmark..")
                .whereLayer("format").mayNotAccessAnyLayer()
                .whereLayer("metastore").mayOnlyAccessLayers("format")
                .whereLayer("plugin").mayOnlyAccessLayers("metastore", "format")
                .whereLayer("tools").mayOnlyAccessLayers("metastore", "format")
                .whereLayer("benchmark").mayOnlyAccessLayers("tools", "format")
                .ensureAllClassesAreContainedInArchitecture()
                .check(classes);
    }

    @Test
    void testPackagesFormNoCycle()
    {
        slices().matching("io.qfc.(**)").should().beFreeOfCycles().check(classes);
    }

    @Test
    void testFormatAndToolsNeedNoTrino()
    {
        noClasses().that().resideInAnyPackage("io.qfc.format..", "io.qfc.tools..")
                .should().dependOnClassesThat().resideInAPackage("io.trino..")
                .check(classes);
    }

    /// Other packages meet the catalog only inside a transaction's callback, so they can keep no reference that outlives it.
    @Test
    void testPluginReachesTheMetastoreThroughTransactions()
    {
        noFields().that().areDeclaredInClassesThat(resideInAPackage("io.qfc.plugin..").and(resideOutsideOfPackages("..transaction", "..storage")))
                .should().haveRawType("io.qfc.metastore.catalog.Catalog")
                .check(classes);
        noClasses().that().resideInAPackage("io.qfc.plugin..").and().resideOutsideOfPackage("..transaction")
                .should().dependOnClassesThat().haveFullyQualifiedName("io.qfc.metastore.table.Table")
                .check(classes);
    }

    /// A rule returns what later offers have to know, and `Pushdown` alone keeps it.
    @Test
    void testPlanningRulesLeaveTheStatementUnchanged()
    {
        noClasses().that().resideInAnyPackage("io.qfc.plugin.planning..", "io.qfc.plugin.split.aggregate").and().doNotHaveSimpleName("Pushdown")
                .should().callMethodWhere(target(owner(simpleName("StatementContext"))).and(target(rawReturnType(void.class))))
                .check(classes);
        noFields().that().areDeclaredInClassesThat().haveSimpleNameEndingWith("Pushdown")
                .should().notBeFinal()
                .check(classes);
    }

    @Test
    void testEveryPackageIsNullMarked()
    {
        assertThat(classes.stream().map(type -> type.getPackage()).distinct())
                .filteredOn(javaPackage -> !javaPackage.isAnnotatedWith(NullMarked.class))
                .isEmpty();
    }
}
