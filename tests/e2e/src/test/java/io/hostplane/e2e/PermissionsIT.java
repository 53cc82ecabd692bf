package io.hostplane.e2e;

import static io.hostplane.testing.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.hostplane.testing.AuditLog;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The services have no more than the chart's permissions. That those suffice, {@link SharedHostplane} checks. */
@SharedHostplane.Together
class PermissionsIT {
    @ParameterizedTest
    @CsvSource({
        "hosted-cluster-service, delete hostedcluster demo --namespace=clusters --dry-run=server",
        "hosted-cluster-service, get lease hostplane-hosted-cluster-service --namespace=kube-system",
        "control-plane-service, create namespace mine --dry-run=server",
        "control-plane-service, get clusterrolebindings",
        "guest-config-service, delete hostedcontrolplane demo --namespace=clusters-demo --dry-run=server",
        "ignition-service, get hostedclusters --all-namespaces",
        "bmac-service, delete secret pull-secret --namespace=clusters --dry-run=server"
    })
    void aServiceIsRefusedWhatIsNotItsJob(String service, String request, LocalHostplane hostplane) {
        AuditLog audit = hostplane.audit();

        assertThat(hostplane
                        .kubectl("management/" + service + ".kubeconfig", "", request.split(" "))
                        .failed())
                .contains("Forbidden", "User \"" + service + "\" cannot");

        eventually(() -> assertThat(audit.forbidden("kubectl"))
                .extracting(AuditLog.Request::user)
                .contains(service));
    }
}
