package io.hostplane.e2e;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noFields;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.hostplane.common.apply.Applier;
import io.hostplane.pki.Pki;
import java.time.Clock;
import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;

class ArchitectureTest {
    private static final JavaClasses PRODUCT = new ClassFileImporter()
            .withImportOption(location -> !location.contains("/e2e/") && !location.contains("/hostplane/testing/"))
            .importPackages("io.hostplane");

    @Test
    void servicesShareTheLibrariesAndNeverEachOther() {
        layeredArchitecture()
                .consideringOnlyDependenciesInLayers()
                .layer("api")
                .definedBy("io.hostplane.api..")
                .layer("pki")
                .definedBy("io.hostplane.pki..")
                .layer("local")
                .definedBy("io.hostplane.local..")
                .layer("common")
                .definedBy("io.hostplane.common..")
                .layer("hosted-cluster")
                .definedBy("io.hostplane.hostedcluster..")
                .layer("control-plane")
                .definedBy("io.hostplane.controlplane..")
                .layer("cli")
                .definedBy("io.hostplane.cli..")
                .whereLayer("api")
                .mayNotAccessAnyLayer()
                .whereLayer("pki")
                .mayNotAccessAnyLayer()
                .whereLayer("local")
                .mayOnlyAccessLayers("api", "pki")
                .whereLayer("common")
                .mayOnlyAccessLayers("api", "pki")
                .whereLayer("hosted-cluster")
                .mayOnlyAccessLayers("api", "pki", "common")
                .whereLayer("control-plane")
                .mayOnlyAccessLayers("api", "pki", "common", "local")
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
                .dependOnClassesThat()
                .resideInAnyPackage("io.hostplane.local..", "io.hostplane.controlplane.process")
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
