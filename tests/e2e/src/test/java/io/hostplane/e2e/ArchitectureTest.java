package io.hostplane.e2e;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noFields;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.library.Architectures.LayeredArchitecture;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.hostplane.common.apply.Applier;
import io.hostplane.local.management.ServiceRoles;
import io.hostplane.pki.Pki;
import java.time.Clock;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;

class ArchitectureTest {
    private static final JavaClasses PRODUCT = new ClassFileImporter()
            .withImportOption(location -> !location.contains("/e2e/") && !location.contains("/hostplane/testing/"))
            .importPackages("io.hostplane");

    @Test
    void servicesShareTheLibrariesAndNeverEachOther() {
        LayeredArchitecture layers = layeredArchitecture().consideringOnlyDependenciesInLayers();
        for (String module : List.of("api", "pki", "local", "common", "cli")) {
            layers = layers.layer(module).definedBy("io.hostplane." + module + "..");
        }
        for (String service : ServiceRoles.SERVICES) {
            layers = layers.layer(service)
                    .definedBy("io.hostplane." + service.replaceAll("-service$|-", "") + "..")
                    .whereLayer(service)
                    .mayOnlyAccessLayers(
                            service.equals(LocalHostplane.CONTROL_PLANES)
                                    ? new String[] {"api", "pki", "common", "local"}
                                    : new String[] {"api", "pki", "common"});
        }
        layers.whereLayer("api")
                .mayNotAccessAnyLayer()
                .whereLayer("pki")
                .mayNotAccessAnyLayer()
                .whereLayer("local")
                .mayOnlyAccessLayers("api", "pki")
                .whereLayer("common")
                .mayOnlyAccessLayers("api", "pki")
                .whereLayer("cli")
                .mayOnlyAccessLayers("api", "pki", "local")
                .check(PRODUCT);
    }

    @Test
    void theLibrariesAndTheCommandNeedNoSpring() {
        noClasses()
                .that()
                .resideInAnyPackage(
                        "io.hostplane.api..", "io.hostplane.pki..", "io.hostplane.local..", "io.hostplane.cli..")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("org.springframework..")
                .check(PRODUCT);
    }

    @Test
    void noServiceInstallsPrograms() {
        noClasses()
                .that()
                .resideOutsideOfPackages("io.hostplane.cli..", "io.hostplane.local.install")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("io.hostplane.local.install")
                .check(PRODUCT);
    }

    @Test
    void onlyTheProcessRuntimeKnowsOfProcesses() {
        noClasses()
                .that()
                .resideInAPackage("io.hostplane.controlplane..")
                .and()
                .resideOutsideOfPackage("io.hostplane.controlplane.process")
                .should()
                .dependOnClassesThat(JavaClass.Predicates.resideInAnyPackage(
                                "io.hostplane.local..", "io.hostplane.controlplane.process")
                        .and(JavaClass.Predicates.resideOutsideOfPackage("io.hostplane.local.files")))
                .check(PRODUCT);
    }

    @Test
    void decidingNeedsNoClientClockOrKeySource() {
        noClasses()
                .that()
                .resideInAnyPackage("io.hostplane.controlplane.component", "io.hostplane.controlplane.spec")
                .or()
                .haveNameMatching(".*(Report|ClusterObjects|ClusterChecks|SecretCopy|VersionHistory|LeafSecret)")
                .should()
                .dependOnClassesThat()
                .belongToAnyOf(KubernetesClient.class, Applier.class, Clock.class, Pki.class)
                .check(PRODUCT);
    }

    @Test
    void aServicesPackagesHaveNoCycles() {
        slices().matching("io.hostplane.controlplane.(*)")
                .should()
                .beFreeOfCycles()
                .check(PRODUCT);
    }

    @Test
    void noControllerSleepsAndBeansComeByConstructor() {
        noClasses()
                .that()
                .resideOutsideOfPackage("io.hostplane.local")
                .should()
                .callMethod(Thread.class, "sleep", long.class)
                .check(PRODUCT);
        noFields().should().beAnnotatedWith(Autowired.class).check(PRODUCT);
    }
}
