package io.hostplane.ignitionconfig;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.junit.FuzzTest;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.provider.MethodSource;

class IgnitionFuzzTest {
    private static final String VERSION = "ignition: {version: 3.3.0}\n";
    private static final List<String> VALID = List.of(
            VERSION + """
            storage:
              files:
                - &a {path: /etc/a, mode: 0644, user: {name: b}, contents: {source: "data:,a%20b"}}
                - {<<: *a, path: /etc/b, append: [{source: "https://a.test/b", httpHeaders: [{name: c, value: d}]}]}
              links: [{path: /c, target: /etc/a, hard: true}]
              directories: [{path: /d}]
            ---
            ignition: {version: 3.0.0, config: {merge: [{source: "s3://a/b"}]}, timeouts: {httpTotal: 1}}
            storage: {directories: [{path: /etc/a}], links: [{path: /c, hard: false, target: e}]}
            """,
            VERSION + """
            storage:
              disks: [{device: /dev/a, partitions: [{number: 1, startMiB: 1, sizeMiB: 2}, {label: b}]}]
              raid: [{name: c, level: raid1, devices: [/dev/a], spares: 1}]
              filesystems: [{device: /dev/a, format: xfs, label: d}]
              luks: [{name: e, device: /dev/a, clevis: {tang: [{url: "http://a.test", thumbprint: f}]}}]
            passwd: {users: [{name: core, sshAuthorizedKeys: [a]}]}
            """,
            """
            apiVersion: machineconfiguration.openshift.io/v1
            kind: MachineConfig
            spec:
              fips: false
              kernelArguments: [quiet, !!str 1]
              config:
                ignition: {version: 3.2.0}
                systemd: {units: [{name: a.service, contents: "[Unit]\\nA=b \\\\\\n c\\n", dropins: [{name: b.conf}]}]}
            """,
            "{\"ignition\": {\"version\": \"3.3.0\"}, \"kernelArguments\": {\"shouldNotExist\": [\"a\"]}}");

    static Stream<byte[]> seeds() {
        return Stream.concat(
                        VALID.stream(),
                        Stream.of(
                                "a: [!!int '1', !!float 1, !!binary YQ==, !!timestamp 2030-01-01, !!bool no, !!null a]",
                                "a: [!!set {b}, !!omap [c: d], !!pairs [e: f], {? g : h}]",
                                "a: !!int ''",
                                "&a !!pairs [b: *a]",
                                "&a {<<: *a}"))
                .map(text -> text.getBytes(UTF_8));
    }

    @Test
    void theSeedsReachPastTheChecks() {
        VALID.forEach(
                text -> assertThat(IgnitionConfigs.read(text, "a seed").size()).isGreaterThan(1));
    }

    @MethodSource("seeds")
    @FuzzTest
    void theNormalFormIsItsOwnNormalForm(byte[] input) {
        ObjectNode config;
        try {
            config = IgnitionConfigs.read(new String(input, UTF_8), "the input");
        } catch (InvalidIgnitionException refused) {
            return;
        }
        assertThat(IgnitionConfigs.read(config.toString(), "the normal form").toString())
                .isEqualTo(config.toString());
    }
}
