package io.hostplane.ignition.payload;

import static org.assertj.core.api.Assertions.assertThat;

import io.hostplane.api.contract.BootstrapToken;
import io.hostplane.api.contract.IgnitionEndpoint;
import io.hostplane.api.contract.UserData;
import io.hostplane.api.contract.WorkerConfig;
import io.hostplane.ignition.Cluster;
import io.hostplane.ignition.RunningService;
import io.hostplane.pki.Pki;
import io.hostplane.testing.Mirror;
import io.hostplane.text.Shell;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** Rejoins a host that has joined before, with the system's sh. */
@ExtendWith(RunningService.Shared.class)
class RejoinTest {
    private static final String AUTHORITIES = "/etc/kubernetes/pki/ca.crt";
    private static final String CERTIFICATES = "/var/lib/kubelet/pki";
    private static final List<String> CREDENTIALS = List.of(
            "/etc/kubernetes/kubelet.conf",
            CERTIFICATES + "/kubelet-client-2030-01-01.pem",
            CERTIFICATES + "/kubelet-client-current.pem",
            CERTIFICATES + "/kubelet-server-current.pem");

    private Host host;

    @BeforeEach
    void join() throws IOException, InterruptedException {
        host = new Host();
        host.succeed(new Sample().build().script());
        Files.createDirectories(host.file(CERTIFICATES));
        for (String path : CREDENTIALS) {
            Files.writeString(host.file(path), "of the old CA");
        }
    }

    @AfterEach
    void remove() throws IOException {
        host.close();
    }

    @Test
    void theCommandsScriptBringsTheNewAuthorityAndTokenAndNothingElse(RunningService service)
            throws IOException, InterruptedException {
        try (Cluster cluster = service.newCluster()) {
            String token = cluster.newPool("pool");
            String both = Sample.AUTHORITY
                    + Pki.withDefaults(Clock.systemUTC()).newAuthority("next").certificatePem();
            BootstrapToken next = BootstrapToken.generate(
                    "pool", Instant.now().plus(BootstrapToken.LIFETIME), Sample.TOKEN.server(), both);
            cluster.put(next.toSecret(cluster.namespace()));
            cluster.worker().awaitPayload(token, next.token());
            UserData data = new UserData(
                    new IgnitionEndpoint(
                            "127.0.0.1:" + service.port(), cluster.endpoint().authority()),
                    token,
                    cluster.tenant() + "/pool",
                    "a",
                    WorkerConfig.Proxy.NONE);
            Map<String, String> before = host.tree();

            Host.Outcome refused = host.run(piped(data.withToken("revoked").rejoin()));
            assertThat(refused.status()).isEqualTo(1);
            assertThat(refused.output()).contains("Cannot fetch the payload", "The node is as it was.");
            host.run(piped(data.rejoin().substring(0, data.rejoin().lastIndexOf('}'))));
            assertThat(host.tree()).isEqualTo(before);

            host.succeed(piped(data.rejoin()));
            assertThat(host.file(AUTHORITIES)).hasContent(both);
            Map<String, String> after = host.tree();
            assertThat(after.remove(Kubelet.BOOTSTRAP_KUBECONFIG)).contains(next.token(), "mode=" + 0100600);
            after.remove(AUTHORITIES);
            before.keySet().removeAll(CREDENTIALS);
            before.keySet().removeAll(List.of(AUTHORITIES, Kubelet.BOOTSTRAP_KUBECONFIG));
            assertThat(after).isEqualTo(before);
        }
    }

    @Test
    void containersStopOnceTheKubeletHasItsCertificateEvenIfThePoolNeedsIgnition()
            throws IOException, InterruptedException {
        Sample sample = new Sample();
        sample.userConfig = "kernelArguments: {shouldExist: [nosmt]}";
        host.standIn("systemctl", """
                echo "$@" $(ls var/lib/kubelet/pki | wc -l)
                [ "$1" = stop ] || echo new >var/lib/kubelet/pki/kubelet-client-current.pem""");
        host.standIn("ctr", """
                shift 2
                case "$1 $2" in
                  'containers list') printf 'one\\ntwo\\n' ;;
                  'tasks list') echo sandbox ;;
                  *) echo "$@" ;;
                esac""");

        assertThat(host.succeed(withUnits(sample)).lines())
                .containsExactly(
                        "stop kubelet.service 3",
                        "start kubelet.service 0",
                        "tasks kill --signal SIGTERM one",
                        "tasks kill --signal SIGTERM two",
                        "hostplane: This node has rejoined.");

        host.standIn("ctr", "exit 127");
        host.standIn("crictl", "[ \"$1\" = ps ] && echo one || echo \"$@\" >&2");
        assertThat(host.succeed(withUnits(sample))).contains("stop --timeout 30 one");

        host.standIn("crictl", "exit 127");
        assertThat(host.succeed(withUnits(sample))).contains("Restart this node's pods");
    }

    @Test
    void aKubeletWithoutACertificateKeepsItsContainers() throws IOException, InterruptedException {
        host.standIn("sleep", "");
        host.standIn("ctr", "touch stopped");
        host.standIn("crictl", "touch stopped");

        Host.Outcome outcome = host.run(withUnits(new Sample()));

        assertThat(outcome.status()).isEqualTo(1);
        assertThat(outcome.output()).contains("The kubelet has no new certificate");
        assertThat(host.file("/stopped")).doesNotExist();
    }

    @Test
    void aFileThatCannotBeFetchedChangesNothing() throws IOException, InterruptedException {
        Sample sample = new Sample();
        sample.userConfig = "storage: {files: [{path: %s, append: [{source: '%s', verification: {hash: sha256-%s}}]}]}"
                .formatted(Kubelet.BOOTSTRAP_KUBECONFIG, Mirror.shared().url("/moved/part"), "0".repeat(64));
        Files.writeString(host.file(AUTHORITIES), "the old CA");
        Map<String, String> before = host.tree();

        Host.Outcome outcome = host.run("set -- --rejoin\n" + sample.build().script());

        assertThat(outcome.output()).contains("does not have its sha256 sum");
        assertThat(host.tree()).isEqualTo(before);
    }

    @Test
    void aHostThatHasNeverJoinedIsRefused() throws IOException, InterruptedException {
        try (Host blank = new Host()) {
            Host.Outcome outcome =
                    blank.run("set -- --rejoin\n" + new Sample().build().script());

            assertThat(outcome.status()).isEqualTo(1);
            assertThat(outcome.output()).contains("This host has never joined");
        }
    }

    private static String piped(String script) {
        return "printf %s " + Shell.quoted(script) + " | sh";
    }

    /** Its files stay under the host's root, and its commands reach the stand-ins. */
    private static String withUnits(Sample sample) {
        return "set -- --rejoin\n" + sample.build().script().replace("\nmain() {", "\nruns_units() { :; }\nmain() {");
    }
}
