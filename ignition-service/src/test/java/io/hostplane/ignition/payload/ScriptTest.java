package io.hostplane.ignition.payload;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.hostplane.api.contract.WorkerConfig;
import io.hostplane.api.v1beta1.NodePoolSpec;
import io.hostplane.common.status.Problem;
import io.hostplane.pki.Sha256;
import io.hostplane.testing.Mirror;
import java.io.IOException;
import java.nio.file.Files;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Runs the script with the system's sh. */
class ScriptTest {
    /** What Ignition keeps in its own way: notes, SSH keys, and the units to enable. */
    private static final String IGNITIONS_OWN =
            "/etc/(\\.ignition-result.json|selinux.*|systemd/system-preset.*|passwd.*|\\.pwd.lock)|/home/core/.*";

    @Test
    void itWritesWhatIgnitionWrites() throws IOException, InterruptedException {
        Sample sample = Sample.full();
        sample.userConfig = """
        storage:
          directories: [{path: /srv/a/b, mode: 0750, user: {id: 7}}, {path: /srv/a, mode: 0711, group: {id: 8}}]
          files:
            - {path: /srv/zipped, mode: 0640, contents: {source: "data:;base64,H4sIAAAAAAAAA8vPSQEA5dRdPwMAAAA=", compression: gzip, verification: {hash: sha256-%s}}}
            - {path: /srv/empty, user: {id: 7}, group: {id: 8}}
            - {path: /etc/group, append: [{source: "data:,ops:x:8:%%0A"}]}
            - {path: /etc/containerd/config.toml, append: [{source: "data:,a=1%%0A"}, {source: "%s", httpHeaders: [{name: X-A, value: b}]}]}
            - {path: /opt/bin/kubelet, contents: {source: "data:,my own"}}
          links: [{path: /srv/soft, target: -a}, {path: /srv/hard, target: /srv/zipped, hard: true}]
        systemd:
          units:
            - {name: zincati.service, mask: true}
            - {name: kubelet.service, dropins: [{name: mine.conf, contents: "[Service]\\nNice=1"}]}
        """.formatted(Sha256.of("old"), Mirror.shared().url("/moved/part"));
        Payload payload = sample.build();
        try (Host ignited = new Host();
                Host scripted = new Host()) {
            ignited.ignite(payload);
            scripted.succeed(payload.script());

            Map<String, String> expected = ignited.tree();
            Map<String, String> written = scripted.tree();
            assertThat(expected.get("/opt/bin/kubelet")).endsWith("my own");
            assertThat(expected.get("/etc/systemd/system/locksmithd.service")).endsWith("-> /dev/null");
            assertThat(expected.get("/etc/systemd/system-preset/20-ignition.preset"))
                    .contains("enable kubelet.service", "enable containerd.service", "enable cni-plugins.service");
            assertThat(expected.get("/home/core/.ssh/authorized_keys.d/ignition"))
                    .contains("ssh-ed25519 BBBB bob");
            List.of(expected, written).forEach(tree -> tree.keySet().removeIf(path -> path.matches(IGNITIONS_OWN)));
            assertThat(written).containsExactlyEntriesOf(expected);
        }
    }

    @Test
    void itEnablesTheUnitsAndCanRunAgain() throws IOException, InterruptedException {
        Sample sample = Sample.full();
        sample.userConfig =
                "storage: {files: [{path: /etc/a, contents: {source: 'data:,a'}}]}\nsystemd: {units: [{name: b.timer, enabled: false}]}";
        try (Host host = new Host()) {
            assertThat(host.succeed(sample.build().script()).lines())
                    .map(line -> line.replaceFirst(".*/the root ", ""))
                    .containsExactly(
                            "enable -- cni-plugins.service",
                            "enable -- containerd.service",
                            "enable -- kubelet.service",
                            "disable -- b.timer");
            Map<String, String> first = host.tree();
            assertThat(first.get("/home/core/.ssh/authorized_keys")).contains("\nssh-ed25519 AAAA ann\n");

            host.succeed(sample.build().script());
            assertThat(host.tree()).isEqualTo(first);

            Files.writeString(host.file("/etc/a"), "the host's own");
            assertThat(host.run(sample.build().script()))
                    .isEqualTo(new Host.Outcome(
                            1, "hostplane: /etc/a exists. Give it 'overwrite: true' in the pool's spec.config.\n"));
        }
    }

    @Test
    void aDownloadWithAnotherSumIsNotInstalled() throws IOException, InterruptedException {
        String script = new Sample().build().script().replace("arm64/kubelet'", "arm64/other'");
        try (Host host = new Host()) {
            Host.Outcome outcome = host.run(script);

            assertThat(outcome.status()).isEqualTo(1);
            assertThat(outcome.output())
                    .contains("arm64/other does not have its sha256 sum")
                    .doesNotContain("enable");
            assertThat(host.file("/opt/bin/kubelet")).doesNotExist();
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
        storage: {disks: [{device: /dev/absent}], filesystems: [{device: /dev/absent1, format: xfs}]} | storage.disks, storage.filesystems
        kernelArguments: {shouldExist: [nosmt]}                             | kernelArguments
        passwd: {users: [{name: ann, shell: /bin/sh}]}                      | passwd.users[].shell
        storage: {files: [{path: /a, contents: {source: 's3://bucket/a'}}]} | the s3 sources
        """)
    void whatItCannotDoMakesItFailBeforeItWrites(String userConfig, String what)
            throws IOException, InterruptedException {
        Sample sample = new Sample();
        sample.userConfig = userConfig;
        try (Host host = new Host()) {
            Map<String, String> before = host.tree();

            Host.Outcome outcome = host.run(sample.build().script());

            assertThat(outcome.status()).isEqualTo(1);
            assertThat(outcome.output())
                    .startsWith("hostplane: Only Ignition can apply " + what + " of the pool's spec.config.");
            assertThat(host.tree()).isEqualTo(before);
        }
    }

    @ParameterizedTest
    @CsvSource({
        "v1.37.1, github.com/containerd/containerd 1.6.20~ds1, true",
        "v1.38.0, containerd.io 1.7.27, false",
        "v1.38.0, github.com/containerd/containerd v1.7.27, false",
        "v1.38.0, github.com/containerd/containerd/v2 v2.1.9, true"
    })
    void aContainerdThatIsTooOldForTheKubeletMakesItFailBeforeItWrites(String version, String containerd, boolean fits)
            throws IOException, InterruptedException {
        Sample sample = new Sample();
        sample.version = version;
        try (Host host = new Host()) {
            host.standIn("containerd", "echo containerd " + containerd + " 0123abc");

            Host.Outcome outcome = host.run(sample.build().script());

            assertThat(outcome.output().contains("needs containerd 2 or later, and this host has containerd 1."))
                    .isEqualTo(!fits);
            assertThat(Files.exists(host.file("/opt/bin/kubelet"))).isEqualTo(fits);
        }
    }

    @Property(seed = "6", tries = 10)
    void hostileTextStaysText(@ForAll("hostile") String text) throws IOException, InterruptedException {
        String line = text.replaceAll("[\r\n]", "");
        String name = "x" + text.replaceAll("[/\\P{ASCII}]", "");
        String proxy = Mirror.shared().url("").replace("//", "//u:" + text.replaceAll("[^\\w!$&'()*;=]", "") + "@");
        Sample sample = new Sample();
        sample.taints = List.of(new NodePoolSpec.Taint(text, text, "NoSchedule"));
        sample.sshKey = "ssh-ed25519 AAAA " + line + ".";
        sample.pullSecret = "{" + text;
        sample.proxy = new WorkerConfig.Proxy(proxy, proxy, "a" + text);
        sample.userConfig = "storage: {links: [{path: %s, target: %s}]}"
                .formatted(new TextNode("/srv/" + name), new TextNode(name));
        try (Host host = new Host()) {
            assertThat(host.succeed(sample.build().script()).lines()).hasSize(3);

            assertThat(host.tree().keySet()).noneMatch(path -> path.endsWith("/ran"));
            assertThat(Files.readSymbolicLink(host.file("/srv/" + name))).hasToString(name);
            assertThat(host.file("/var/lib/kubelet/config.json"))
                    .binaryContent()
                    .isEqualTo(sample.pullSecret.getBytes(UTF_8));
            assertThat(Files.readString(host.file("/home/core/.ssh/authorized_keys"))
                            .strip())
                    .isEqualTo(sample.sshKey);
            assertThat(PayloadsTest.parse(Files.readString(host.file("/etc/kubernetes/kubelet.json")))
                            .at("/registerWithTaints/0"))
                    .map(JsonNode::asText)
                    .containsExactly(text, text, "NoSchedule");
            // Within double quotes, systemd reads such a file as a shell does.
            assertThat(host.succeed(". etc/hostplane/egress.env; printf '%s\\n' \"$HTTPS_PROXY\" \"$NO_PROXY\""))
                    .startsWith(
                            proxy + "\n" + String.join(",", new LinkedHashSet<>(List.of(("a" + text).split("[,\\s]+"))))
                                    + ",localhost,");
        }
        sample.labels = Map.of("a", "!" + text);
        assertThatThrownBy(sample::build).isInstanceOf(Problem.class).hasMessageStartingWith("spec.nodeLabels");
    }

    @Provide
    Arbitrary<String> hostile() {
        return Arbitraries.of(
                        "'",
                        "\"",
                        "\\",
                        "$(:>ran)",
                        "`:>ran`",
                        "';:>ran;'",
                        "\";:>ran;\"",
                        "\n:>ran\n",
                        "\r\n",
                        "\nA=b",
                        "${PATH}",
                        "%s",
                        "%n",
                        "}",
                        "*",
                        " #",
                        ",",
                        "\t",
                        "é🚀",
                        "\n[Service]\n")
                .list()
                .ofMinSize(8)
                .ofMaxSize(14)
                .map(parts -> String.join("", parts));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        ''                                                             | true
        systemd: {units: [{name: locksmithd.service, mask: true}]}     | true
        systemd: {units: [{name: locksmithd.service, mask: false}]}    | false
        systemd: {units: [{name: locksmithd.service, enabled: true}]}  | false
        """)
    void aWorkerDoesNotRebootByItselfUnlessItsPoolAsksForThat(String userConfig, boolean masked)
            throws IOException, InterruptedException {
        Sample sample = new Sample();
        sample.userConfig = userConfig;
        try (Host host = new Host()) {
            host.succeed(sample.build().script());

            assertThat(host.tree()
                            .getOrDefault("/etc/systemd/system/locksmithd.service", "")
                            .endsWith("-> /dev/null"))
                    .isEqualTo(masked);
            assertThat(host.tree().get("/etc/systemd/system/zincati.service")).endsWith("-> /dev/null");
        }
    }
}
