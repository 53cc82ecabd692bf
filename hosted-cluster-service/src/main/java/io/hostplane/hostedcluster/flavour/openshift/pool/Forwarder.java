package io.hostplane.hostedcluster.flavour.openshift.pool;

import static io.hostplane.hostedcluster.hypershift.go.GoStruct.struct;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.hostplane.api.Metadata;
import io.hostplane.api.v1beta1.Endpoint;
import io.hostplane.hostedcluster.addon.ingress.RouterConfig;
import io.hostplane.hostedcluster.flavour.openshift.manifest.ImageChoice;
import io.hostplane.hostedcluster.hypershift.go.GoStruct;
import io.hostplane.hostedcluster.nodepool.boot.PoolInput;
import io.hostplane.support.registry.ReleaseImage;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The MachineConfig that gives a worker its {@link ApiServerRoute}. It uses HyperShift's names, so that an in-place upgrade
 * overwrites HyperShift's files.
 *
 * @param sharedRouterImage present if traffic goes through the shared router. The release's HAProxy may be too old to send the cluster's ID.
 */
record Forwarder(PoolInput input, ReleaseImage release, ApiServerRoute route, Optional<String> sharedRouterImage) {
    private static final String IMAGE = Metadata.GROUP + "/haproxy-image";
    private static final ImageChoice OPERATOR = new ImageChoice("control-plane-operator-image", "hypershift");
    private static final String POD = "kube-apiserver-proxy";
    private static final String ON_HOST = "/etc/kubernetes/apiserver-proxy-config";
    private static final String IN_POD = "/usr/local/etc/haproxy";
    private static final int READABLE = 0b110_100_100;

    /** Returns the inputs that count for the pool's hash. The generated text does not, so it can change without replacing a machine. */
    JsonNode identity() {
        return struct("local", hostAndPort(route.local()))
                .with("remote", hostAndPort(route.remote()))
                .with("proxy", route.proxy().orElse(null))
                .with("image", ownImage().orElse(null))
                .tree();
    }

    ObjectNode machineConfig() {
        List<GoStruct> files = new ArrayList<>();
        GoStruct pod = route.proxy().map(this::tunnelPod).orElseGet(this::haproxyPod);
        files.add(file("/etc/kubernetes/manifests/" + POD + ".yaml", ConfigManifest.yaml(pod.tree())));
        if (route.proxy().isEmpty()) {
            files.add(file(ON_HOST + "/haproxy.cfg", haproxySettings()));
        }
        GoStruct unit =
                struct("name", "apiserver-ip.service").with("enabled", true).with("contents", addressUnit());
        return MachineConfigs.of(
                "20-apiserver-haproxy",
                struct("ignition", struct("version", "3.2.0"))
                        .with("storage", struct("files", files))
                        .with("systemd", struct("units", List.of(unit)))
                        .tree());
    }

    private String addressUnit() {
        String address = route.local().host();
        String range = address + (route.isIpv6() ? "/128" : "/32");
        // The kernel routes an IPv6 address of its own by itself.
        String routing = route.isIpv6()
                ? ""
                : "ExecStart=/usr/sbin/ip route replace %s dev lo scope link src %s\n".formatted(range, address);
        return """
[Unit]
Description=Holds the address at which pods find the API server
Wants=network-online.target
After=network-online.target

[Service]
Type=oneshot
RemainAfterExit=yes
ExecStart=/usr/sbin/ip address replace %1$s dev lo scope host
%2$sExecStop=/usr/sbin/ip address delete %1$s dev lo

[Install]
WantedBy=multi-user.target
""".formatted(range, routing);
    }

    /** HAProxy takes the last colon for the port's, also after an IPv6 address. */
    private String haproxySettings() {
        return """
global
  log stdout local0
  maxconn 7000

listen apiserver
  bind %s:%s
  mode tcp
  log global
  option tcplog
  retries 3
  timeout connect 10s
  timeout queue 5s
  timeout client 10m
  timeout server 10m
  timeout client-fin 5s
  timeout server-fin 5s
  server control-plane %s:%s%s
""".formatted(
                        route.local().host(),
                        route.local().port(),
                        route.remote().host(),
                        route.remote().port(),
                        sharedRouterImage.isPresent()
                                ? RouterConfig.naming(
                                        requireNonNull(input.cluster().getSpec().clusterID()))
                                : "");
    }

    /** HAProxy looks a name up once, so the probe restarts it when the API server has moved. */
    private GoStruct haproxyPod() {
        String image = ownImage()
                .or(() -> sharedRouterImage)
                .or(() -> Optional.ofNullable(release.components().get("haproxy-router")))
                .orElseThrow(() -> ConfigManifest.invalid(
                        "spec.release.image has no component haproxy-router. Use a release that has, or name an image in the annotation %s."
                                .formatted(IMAGE)));
        GoStruct probe = struct(
                        "httpGet",
                        struct("scheme", "HTTPS")
                                .with("host", route.local().host())
                                .with("port", route.local().port())
                                .with("path", route.healthPath()))
                .with("initialDelaySeconds", 120)
                .with("periodSeconds", 120);
        GoStruct container = container("haproxy", image, List.of("haproxy", "-f", IN_POD))
                .with("livenessProbe", probe)
                .with("volumeMounts", List.of(struct("name", "config").with("mountPath", IN_POD)));
        return pod(struct("containers", List.of(container))
                .with("volumes", List.of(struct("name", "config").with("hostPath", struct("path", ON_HOST)))));
    }

    /** HAProxy cannot go through an HTTP proxy. The release's operator has a command that can. */
    private GoStruct tunnelPod(String proxy) {
        // The kubelet reads $$ as $, and $(x) as a variable.
        List<String> command = List.of(
                "control-plane-operator",
                "kubernetes-default-proxy",
                "--listen-addr=" + hostAndPort(route.local()),
                "--proxy-addr=" + proxy.replace("$", "$$"),
                "--apiserver-addr=" + hostAndPort(route.remote()));
        return pod(struct(
                "containers",
                List.of(container("kubernetes-default-proxy", OPERATOR.require(input.cluster(), release), command))));
    }

    private Optional<String> ownImage() {
        return Metadata.annotation(input.pool(), IMAGE).map(String::strip).filter(image -> !image.isEmpty());
    }

    private static GoStruct pod(GoStruct spec) {
        return struct("apiVersion", "v1")
                .with("kind", "Pod")
                .with(
                        "metadata",
                        struct("namespace", "kube-system").with("name", POD).with("labels", Map.of("k8s-app", POD)))
                .with("spec", spec.with("hostNetwork", true).with("priorityClassName", "system-node-critical"));
    }

    private static GoStruct container(String name, String image, List<String> command) {
        return struct("name", name)
                .with("image", image)
                .with("command", command)
                .with("securityContext", struct("runAsUser", 1001))
                .with("resources", struct("requests", Map.of("cpu", "13m", "memory", "16Mi")));
    }

    private static GoStruct file(String path, String text) {
        return struct("path", path)
                .with("mode", READABLE)
                .with("overwrite", true)
                .with(
                        "contents",
                        struct(
                                "source",
                                "data:text/plain;charset=utf-8;base64,"
                                        + Base64.getEncoder().encodeToString(text.getBytes(UTF_8))));
    }

    private static String hostAndPort(Endpoint endpoint) {
        return (endpoint.host().contains(":") ? "[" + endpoint.host() + "]" : endpoint.host()) + ":" + endpoint.port();
    }
}
