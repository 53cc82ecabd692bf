package io.hostplane.e2e;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noFields;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static java.util.Map.entry;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.hostplane.client.Pause;
import io.hostplane.client.connection.ServiceConnection;
import io.hostplane.client.fleet.ApiReader;
import io.hostplane.common.apply.Applier;
import io.hostplane.pki.Pki;
import java.time.Clock;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;

class ArchitectureTest {
    private static final JavaClasses PRODUCT = new ClassFileImporter()
            .withImportOption(location -> !location.contains("/e2e/") && !location.contains("/hostplane/testing/"))
            .importPackages("io.hostplane");

    /** Each module's package below {@code io.hostplane}, and the modules that it may use. */
    private static final Map<String, String> MODULES = Map.ofEntries(
            entry("text", ""),
            entry("pki", ""),
            entry("ignitionconfig", "text"),
            entry("api", "text"),
            entry("crdgenerator", "api"),
            entry("local", "text pki api"),
            entry("client", "text pki api"),
            entry("cli", "text pki api client local"),
            entry("common", "text pki api"),
            entry("support", "text pki api common"),
            entry("hostedcluster", "text pki api common support client ignitionconfig"),
            entry("controlplane", "text pki api common support client local"),
            entry("guestconfig", "text pki api common support"),
            entry("ignition", "text pki api common support ignitionconfig"),
            entry("bmac", "text pki api common ignitionconfig"));

    @Test
    void servicesShareTheLibrariesAndNeverEachOther() {
        classes()
                .should()
                .resideInAnyPackage(packages(String.join(" ", MODULES.keySet())))
                .check(PRODUCT);
        MODULES.forEach((module, allowed) -> noClasses()
                .that()
                .resideInAnyPackage(packages(module))
                .should()
                .dependOnClassesThat(JavaClass.Predicates.resideInAPackage("io.hostplane..")
                        .and(JavaClass.Predicates.resideOutsideOfPackages(packages(module + " " + allowed))))
                .check(PRODUCT));
    }

    @Test
    void theLibrariesAndTheCommandNeedNoSpring() {
        noClasses()
                .that()
                .resideInAnyPackage(packages("text pki ignitionconfig api crdgenerator local client cli"))
                .should()
                .dependOnClassesThat()
                .resideInAPackage("org.springframework..")
                .check(PRODUCT);
    }

    @Test
    void theClientKnowsNoCommandLineAndNoTerminal() {
        noClasses()
                .that()
                .resideInAPackage("io.hostplane.client..")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("picocli..")
                .orShould()
                .accessField(System.class, "in")
                .orShould()
                .accessField(System.class, "out")
                .orShould()
                .accessField(System.class, "err")
                .check(PRODUCT);
    }

    @Test
    void theCommandMakesNoRequestItself() {
        Set<String> requests = Set.of("client", "get", "one", "all", "lease", "poolsOf", "change");
        noClasses()
                .that()
                .resideInAPackage("io.hostplane.cli..")
                .should()
                .callMethodWhere(DescribedPredicate.describe(
                        "sends a request",
                        call -> call.getTargetOwner().isAssignableTo(KubernetesClient.class)
                                || call.getTargetOwner().isAssignableTo(ServiceConnection.class)
                                || (call.getTargetOwner().isAssignableTo(ApiReader.class)
                                        && requests.contains(call.getName()))))
                .orShould()
                .dependOnClassesThat()
                .resideInAnyPackage("java.net.http..", "io.fabric8.kubernetes.client.dsl..")
                .check(PRODUCT);
    }

    @Test
    void noServiceInstallsPrograms() {
        noClasses()
                .that()
                .resideOutsideOfPackages(
                        "io.hostplane.cli..", "io.hostplane.local.install", "io.hostplane.local.installation")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("io.hostplane.local.install", "io.hostplane.local.installation")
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
    void theCoreOfHostedClusterServiceKnowsNoAddOnAndNoOpenShift() {
        noClasses()
                .that()
                .resideInAnyPackage(
                        "io.hostplane.hostedcluster.cluster..",
                        "io.hostplane.hostedcluster.nodepool..",
                        "io.hostplane.hostedcluster.clusterapi",
                        "io.hostplane.hostedcluster.fleet",
                        "io.hostplane.hostedcluster.resource",
                        "io.hostplane.hostedcluster.flavour",
                        "io.hostplane.hostedcluster.flavour.kubernetes")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(packages("hostedcluster.addon hostedcluster.flavour.openshift"))
                .check(PRODUCT);
    }

    @Test
    void decidingNeedsNoClientClockOrKeySource() {
        noClasses()
                .that()
                .resideInAnyPackage(
                        "io.hostplane.controlplane.component",
                        "io.hostplane.controlplane.spec",
                        "io.hostplane.controlplane.operation.handler",
                        "io.hostplane.controlplane.operation.state")
                .or()
                .haveNameMatching(".*(Report|ClusterObjects|ClusterChecks|VersionHistory|LeafSecret)")
                .should()
                .dependOnClassesThat()
                .belongToAnyOf(KubernetesClient.class, Applier.class, Clock.class, Pki.class)
                .check(PRODUCT);
    }

    @Test
    void onlyOnePackageTouchesTheInternalsOfTheOperatorSdk() {
        noClasses()
                .that()
                .resideOutsideOfPackage("io.hostplane.common.sdk")
                .should()
                .dependOnClassesThat()
                .haveNameMatching(
                        "io[.]javaoperatorsdk[.].*[.](ReconcilerUtilsInternal|DefaultContext|EventProcessor|EventSourceManager|ExecutorServiceManager|ControllerEventSource|Resource(Delete)?Event)")
                .check(PRODUCT);
    }

    @Test
    void noPackagesFormACycle() {
        slices().matching("io.hostplane.(**)").should().beFreeOfCycles().check(PRODUCT);
    }

    @Test
    void noControllerSleepsAndBeansComeByConstructor() {
        noClasses()
                .that()
                .resideOutsideOfPackage("io.hostplane.local")
                .and()
                .doNotBelongToAnyOf(Pause.class)
                .should()
                .callMethod(Thread.class, "sleep", long.class)
                .check(PRODUCT);
        noFields().should().beAnnotatedWith(Autowired.class).check(PRODUCT);
    }

    private static String[] packages(String modules) {
        return Stream.of(modules.strip().split(" ", -1))
                .map(module -> "io.hostplane." + module + "..")
                .toArray(String[]::new);
    }
}
