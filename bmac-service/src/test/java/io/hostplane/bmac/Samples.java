package io.hostplane.bmac;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import io.hostplane.common.remote.Json;
import io.hostplane.ignitionconfig.DataUrls;
import io.hostplane.pki.Pki;
import io.hostplane.testing.Examples;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.time.Clock;
import java.util.List;
import java.util.stream.Stream;

/** A host, its Agent and their related objects as the other controllers write them. Changes are JSON merge patches, in YAML. */
public final class Samples {
    public static final String MAC = "00:00:5e:00:53:af";
    public static final String ISO = "https://images.test/rack.iso?api_key=secret";
    public static final String HDD = "/dev/disk/by-id/wwn-0x5000c500a0000001";
    public static final String UNBINDING =
            "status: {conditions: [{type: Bound, status: 'False', reason: UnbindingPendingUserAction}], progress: null, debugInfo: {state: unbinding-pending-user-action}}";
    public static final String INSTALLING =
            "status: {conditions: [{type: Installed, status: 'False', reason: InstallationInProgress}], debugInfo: {state: installing}}";

    private static final YAMLMapper YAML = new YAMLMapper();
    private static final ObjectNode HOST = read("host.yaml");
    private static final ObjectNode AGENT = read("agent.yaml");

    private Samples() {}

    public static ObjectNode host(String name, String mac, String... changes) {
        ObjectNode host = HOST.deepCopy();
        host.withObject("/spec").put("bootMACAddress", mac);
        return named(host, name, changes);
    }

    /** Its second interface's MAC begins with 02. */
    public static ObjectNode agent(String name, String mac, String... changes) {
        ObjectNode agent = AGENT.deepCopy();
        agent.withObject("/status/inventory/interfaces/0").put("macAddress", mac);
        agent.withObject("/status/inventory/interfaces/1").put("macAddress", "02" + mac.substring(2));
        return named(agent, name, changes);
    }

    public static ObjectNode infraEnv(String... changes) {
        return named(yaml("""
                apiVersion: agent-install.openshift.io/v1beta1
                kind: InfraEnv
                spec: {pullSecretRef: {name: pull-secret}}
                status: {isoDownloadURL: '%s', createdTime: '2020-01-01T00:00:00Z'}
                """.formatted(ISO)), "rack", changes);
    }

    public static ObjectNode cluster(String name, String... changes) {
        return named(yaml("""
                apiVersion: hive.openshift.io/v1
                kind: ClusterDeployment
                spec:
                  baseDomain: lab.test
                  clusterName: %s
                  installed: true
                  platform: {agentBareMetal: {agentSelector: {}}}
                  clusterInstallRef: {group: extensions.hive.openshift.io, version: v1beta1, kind: AgentClusterInstall, name: %1$s}
                """.formatted(name)), name, changes);
    }

    public static ObjectNode install(String name, String... changes) {
        return named(yaml("""
                apiVersion: extensions.hive.openshift.io/v1beta1
                kind: AgentClusterInstall
                spec: {clusterDeploymentRef: {name: %s}, networking: {}, provisionRequirements: {controlPlaneAgents: 3}}
                """.formatted(name)), name, changes);
    }

    /** Null removes it. */
    public static String annotation(String name, String value) {
        ObjectNode change = Json.object();
        change.withObject("/metadata/annotations").put(name, value);
        return change.toString();
    }

    public static String state(String state) {
        return "status: {provisioning: {state: '%s'}}".formatted(state);
    }

    public static String stage(String stage) {
        return "status: {progress: {currentStage: '%s'}, debugInfo: {state: installing-in-progress}}".formatted(stage);
    }

    public static String boundTo(String namespace, String cluster) {
        return "spec: {clusterDeploymentName: {namespace: %s, name: %s}}".formatted(namespace, cluster);
    }

    public static String newAuthority() {
        return Pki.withDefaults(Clock.systemUTC())
                .newAuthority("spoke")
                .certificatePem()
                .strip();
    }

    /** The CAs in an Ignition config. */
    public static List<String> authoritiesIn(String config) {
        return yaml(config)
                .at("/ignition/security/tls/certificateAuthorities")
                .valueStream()
                .map(it -> new String(DataUrls.decode(it.get("source").asText()).orElseThrow(), UTF_8))
                .toList();
    }

    public static ObjectNode yaml(String text) {
        try {
            return (ObjectNode) YAML.readTree(text);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static ObjectNode named(ObjectNode object, String name, String... changes) {
        object.withObject("/metadata").put("name", name).withObject("/annotations");
        Stream.of(changes).forEach(change -> Examples.merge(object, change));
        return object;
    }

    private static ObjectNode read(String name) {
        try (InputStream file = Samples.class.getResourceAsStream(name)) {
            return (ObjectNode) YAML.readTree(file);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
