package io.hostplane.ignitionconfig;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.hostplane.testing.Ignition;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class IgnitionConfigsTest {
    private static final String PLACE = "the entry 'config' of ConfigMap tuning";
    private static final String MACHINE_CONFIG =
            "apiVersion: machineconfiguration.openshift.io/v1\nkind: MachineConfig\n";
    private static final String GZIP = "data:;base64,H4sIAAAAAAAAA8vPSQEA5dRdPwMAAAA=";

    /** A pool's hash covers this text. If it changes, an upgrade of Hostplane replaces every machine. */
    @Test
    void theNormalFormIsPinned() {
        String yaml = """
        systemd: {units: [{name: a.service, enabled: true, contents: "[Service]\\r\\nExecStart=a\\r\\n", dropins: []}]}
        storage:
          files:
            - {path: /etc/b, mode: 0644, contents: {source: "data:text/plain,b%20+ü", verification: {}}}
            - {contents: {source: "data:;base64,YQ"}, path: /etc/a}
        ignition: {version: 3.0.0, config: {replace: {verification: {}}}}
        ---
        """ + MACHINE_CONFIG + """
        spec:
          kernelArguments: [nosmt, nosmt]
          fips: false
          osImageURL: ""
          config: {ignition: {version: 3.5.0}, storage: {files: [{path: /etc/c, contents: {source: "data:,"}}]}}
        """;

        assertThat(read("\uFEFF" + yaml.replace("\n", "\r\n")))
                .isEqualTo(read(yaml))
                .hasToString("""
        {"ignition":{"version":"3.3.0"},"kernelArguments":{"shouldExist":["nosmt"]},"storage":{"files":[\
        {"contents":{"source":"data:;base64,YiArw7w="},"mode":420,"path":"/etc/b"},\
        {"contents":{"source":"data:;base64,YQ=="},"path":"/etc/a"},\
        {"contents":{"source":"data:;base64,"},"overwrite":true,"path":"/etc/c"}]},\
        "systemd":{"units":[{"contents":"[Service]\\nExecStart=a\\n","enabled":true,"name":"a.service"}]}}""");
        assertThat(read("# nothing yet"))
                .hasToString("{\"ignition\":{\"version\":\"3.3.0\"}}")
                .isEqualTo(IgnitionConfigs.empty());
    }

    @Test
    void theNormalFormIsReadAsItself() throws IOException {
        ObjectNode config = read(everyField());

        assertThat(read(config.toPrettyString())).hasToString(config.toString());
        assertThat(IgnitionConfigs.merge(IgnitionConfigs.empty(), config)).hasToString(config.toString());
    }

    @Test
    void laterContentIsNotDescribedByTheEarlierOnesCompressionOrSum() {
        ObjectNode merged = IgnitionConfigs.merge(
                config(
                        "storage: {files: [{path: /etc/a, mode: 0600, contents: {source: '%s', compression: gzip, verification: {hash: sha256-%s}}}]}"
                                .formatted(GZIP, "0".repeat(64))),
                config("storage: {files: [{path: /etc/a, contents: {source: 'data:,new'}}]}"));

        assertThat(merged)
                .isEqualTo(config("storage: {files: [{path: /etc/a, mode: 0600, contents: {source: 'data:,new'}}]}"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
        storage: {files: [{path: /a, mode: 1}, {path: /b}]} | storage: {files: [{path: /c}, {path: /a, user: {id: 1}}]} | storage: {files: [{path: /a, mode: 1, user: {id: 1}}, {path: /b}, {path: /c}]}
        storage: {files: [{path: /a}], directories: [{path: /b}]} | storage: {links: [{path: /a, target: x}], files: [{path: /b}]} | storage: {links: [{path: /a, target: x}], files: [{path: /b}]}
        storage: {files: [{path: /a, append: [{source: 'data:,x'}]}]} | storage: {files: [{path: /a, append: [{source: 'data:,x'}]}]} | storage: {files: [{path: /a, append: [{source: 'data:,x'}, {source: 'data:,x'}]}]}
        kernelArguments: {shouldExist: [a, b]} | kernelArguments: {shouldExist: [b], shouldNotExist: [a]} | kernelArguments: {shouldExist: [b], shouldNotExist: [a]}
        passwd: {users: [{name: a, sshAuthorizedKeys: [k, l]}]} | passwd: {users: [{name: a, sshAuthorizedKeys: [m, k]}]} | passwd: {users: [{name: a, sshAuthorizedKeys: [k, l, m]}]}
        systemd: {units: [{name: a.path, enabled: true, dropins: [{name: a.conf}]}]} | systemd: {units: [{name: a.path, enabled: false, dropins: [{name: b.conf}]}]} | systemd: {units: [{name: a.path, enabled: false, dropins: [{name: a.conf}, {name: b.conf}]}]}
        storage: {files: [{path: /a, contents: {source: 'http://a', httpHeaders: [{name: A, value: a}]}}]} | storage: {files: [{path: /a, contents: {source: 'http://a', httpHeaders: [{name: A}]}}]} | storage: {files: [{path: /a, contents: {source: 'http://a'}}]}
        """)
    void configsMergeByIgnitionsRules(String parent, String child, String merged) {
        ObjectNode first = config(parent);

        assertThat(IgnitionConfigs.merge(first, config(child))).isEqualTo(config(merged));
        assertThat(first).isEqualTo(config(parent));
    }

    @Test
    void aKernelArgumentOfAnEarlierConfigIsRepeatedOnlyWhereThatLosesNothing() {
        String large = "kernelArguments: {shouldExist: [hugepagesz=1G, hugepages=16]}";
        String small = large.replace("1G", "2M");

        assertThat(IgnitionConfigs.merge(config(large), config(large))).isEqualTo(config(large));
        assertThat(IgnitionConfigs.merge(config(large), config(small.replace(",", "")))
                        .at("/kernelArguments/shouldExist"))
                .map(JsonNode::asText)
                .containsExactly("hugepagesz=1G", "hugepages=16", "hugepagesz=2M hugepages=16");
        assertThatThrownBy(() -> IgnitionConfigs.merge(config(large), config(small)))
                .hasMessageContaining("$.kernelArguments repeats");
        assertThatThrownBy(() -> read(
                        "ignition: {version: 3.3.0}\n%s\n---\nignition: {version: 3.3.0}\n%s".formatted(large, small)))
                .hasMessageContainingAll("document 2", "$.kernelArguments repeats");
    }

    @Test
    void twoValidConfigsThatContradictEachOtherAreRefused() {
        assertThatThrownBy(() -> IgnitionConfigs.merge(
                        config("storage: {files: [{path: /a/b}]}"),
                        config("storage: {links: [{path: /a, target: /c}]}")))
                .isInstanceOf(InvalidIgnitionException.class)
                .hasMessageContainingAll("spec.config", "lies under the link /a");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
        storage: [                                                        | near line 2
        storage: {file: []}                                               | $.storage.file is not a field
        storage: {files: {path: /a}}                                      | $.storage.files must be a list
        storage: {files: [{mode: 1}]}                                     | $.storage.files[0].path is missing
        storage: {files: [{path: /a/../secret}]}                          | $.storage.files[0].path must be an absolute path
        storage: {files: [{path: /a, mode: 644}]}                         | $.storage.files[0].mode must be a number from 0 to 0777
        storage: {files: [{path: /a}, {path: /a}]}                        | $.storage.files[1] repeats
        storage: {files: [{path: /a}], directories: [{path: /a}]}         | $.storage.files[0] is in more than one
        storage: {files: [{path: /a, contents: {source: 'data:,secret%'}}]} | contents.source is a damaged data URL
        storage: {files: [{path: /a, contents: {source: 'ftp://secret'}}]}  | contents.source must be a data, http
        storage: {files: [{path: /a, contents: {source: 'data:,secret', compression: gzip}}]} | contents.source is not gzip
        systemd: {units: [{name: a.service, contents: "[Unit]\\nsecret"}]} | $.systemd.units[0].contents is no systemd unit: its line 2
        systemd: {units: [{name: ../a.service}]}                          | $.systemd.units[0].name must be the name of a unit
        """)
    void aFaultIsNamedByItsPlaceAndNotQuoted(String text, String message) {
        assertThatThrownBy(() -> config(text))
                .isInstanceOf(InvalidIgnitionException.class)
                .hasMessageContainingAll(PLACE, message)
                .hasMessageNotContaining("secret");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
        just text                                                     | $ must be an object
        storage: {}                                                   | $.ignition is missing
        {ignition: {version: 2.2.0}, networkd: {}}                    | $.ignition.version must be one of 3.0.0
        ignition: {version: 3.2.0, config: {replace: {source: 'http://a'}}} | $.ignition.config.replace would replace
        {variant: fcos, version: 1.5.0}                               | Butane
        kind: KubeletConfig                                           | $.kind must be MachineConfig
        KIND spec: {fips: true}                                       | $.spec.fips has no effect
        KIND spec: {kernelArguments: [hugepagesz=1G, hugepages=16, hugepagesz=2M, hugepages=16]} | $.spec.kernelArguments repeats an argument whose position matters
        KIND spec: {kernelArguments: [console=tty0, console=ttyS0, console=tty0]} | $.spec.kernelArguments repeats
        KIND spec: {kernelType: realtime}                             | $.spec.kernelType has no effect
        KIND spec: {extensions: [usbguard]}                           | $.spec.extensions has no effect
        KIND spec: {config: {ignition: {version: 3.2.0}, passwd: 1}}  | $.spec.config.passwd must be an object
        """)
    void whatCannotBeHonouredIsRefusedByName(String document, String message) {
        assertThatThrownBy(() -> read("ignition: {version: 3.2.0}\n---\n" + document.replace("KIND ", MACHINE_CONFIG)))
                .isInstanceOf(InvalidIgnitionException.class)
                .hasMessageContainingAll("document 2 of " + PLACE, message);
    }

    @Test
    void whateverIsTakenPassesIgnitionValidate() throws IOException, InterruptedException {
        ObjectNode whole = read(everyField());
        Ignition.assertValid(whole.toString());
        Random random = new Random(6);
        int taken = 0;
        for (int i = 0; i < 300; i++) {
            String changed = changed(whole, random);
            try {
                ObjectNode config = read(changed);
                Ignition.assertValid((i % 2 == 0 ? config : IgnitionConfigs.merge(whole, config)).toString());
                taken++;
            } catch (InvalidIgnitionException e) {
                assertThat(e).hasMessageContaining("$");
            }
        }
        assertThat(taken).isBetween(60, 240);
    }

    /** With one value removed, or replaced by another of the config's or an odd one. */
    private static String changed(ObjectNode whole, Random random) {
        ObjectNode config = whole.deepCopy();
        List<JsonNode> values = descendants(config).toList();
        List<JsonNode> objects = values.stream().filter(JsonNode::isObject).toList();
        ObjectNode object = (ObjectNode) pick(objects, random);
        String field = pick(object.propertyStream().toList(), random).getKey();
        switch (random.nextInt(4)) {
            case 0 -> object.remove(field);
            case 1 -> object.set(field, pick(config.findValues(field), random).deepCopy());
            case 2 ->
                object.set(
                        field,
                        pick(
                                        values.stream()
                                                .filter(value -> value.getNodeType()
                                                        == object.get(field).getNodeType())
                                                .toList(),
                                        random)
                                .deepCopy());
            default ->
                object.put(
                        field,
                        pick(List.of("", object.get(field).asText()), random)
                                + pick(
                                        List.of(
                                                "",
                                                "/",
                                                "%",
                                                ":x",
                                                " ",
                                                "\n",
                                                "\\",
                                                "\n[",
                                                "\\\n[A",
                                                "é".repeat(1100),
                                                "#%zz",
                                                "@a"),
                                        random));
        }
        return config.toString();
    }

    private static Stream<JsonNode> descendants(JsonNode value) {
        return Stream.concat(Stream.of(value), value.valueStream().flatMap(IgnitionConfigsTest::descendants));
    }

    private static <T> T pick(List<T> choices, Random random) {
        return choices.get(random.nextInt(choices.size()));
    }

    private static String everyField() throws IOException {
        try (InputStream file = IgnitionConfigsTest.class.getResourceAsStream("every-field.yaml")) {
            return new String(file.readAllBytes(), UTF_8);
        }
    }

    private static ObjectNode config(String yaml) {
        return read("ignition: {version: 3.2.0}\n" + yaml);
    }

    private static ObjectNode read(String text) {
        return IgnitionConfigs.read(text, PLACE);
    }
}
