package io.hostplane.ignition.payload;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.hostplane.api.contract.BootstrapToken;
import io.hostplane.api.contract.WorkerConfig;
import io.hostplane.api.value.Networks;
import io.hostplane.common.status.Problem;
import io.hostplane.support.spec.Specs;
import java.util.List;

/** Hostplane's own part of a payload. It writes under /etc, /opt and /var alone, since /usr is read-only on Flatcar and Fedora CoreOS. */
final class Worker {
    private Worker() {}

    static ObjectNode ignition(WorkerConfig config, BootstrapToken token, WorkerPrograms programs) {
        Machine machine = new Machine();
        Networks networks = Specs.networks(config.networking());
        kernel(machine, networks);
        cniPlugins(machine, programs.cniPlugins());
        ProxyAndTrust.configure(machine, config);
        Containerd.configure(machine, programs.pauseImage(), config.mirrors());
        Kubelet.configure(machine, config, token, programs.kubelet());
        Reboots.switchOff(machine, config.userConfig());
        sshKeys(machine, config.sshKey());
        return machine.config();
    }

    private static void kernel(Machine machine, Networks networks) {
        machine.file("/etc/modules-load.d/kubernetes.conf", Machine.PUBLIC, "overlay\nbr_netfilter\n");
        String settings = "net.ipv4.ip_forward = 1\nnet.bridge.bridge-nf-call-iptables = 1\n";
        if (networks.pods().stream().anyMatch(pods -> pods.range().isIpv6())) {
            settings += "net.ipv6.conf.all.forwarding = 1\nnet.bridge.bridge-nf-call-ip6tables = 1\n";
        }
        machine.file("/etc/sysctl.d/90-kubernetes.conf", Machine.PUBLIC, settings);
    }

    private static void cniPlugins(Machine machine, WorkerPrograms.Download archive) {
        machine.directory("/opt/cni/bin");
        machine.file("/opt/cni/plugins.tgz", Machine.PUBLIC, archive);
        machine.unit("cni-plugins.service").put("contents", Machine.resource("cni-plugins.service"));
    }

    private static void sshKeys(Machine machine, String text) {
        List<String> keys = text.replace("\uFEFF", "")
                .lines()
                .map(String::strip)
                .filter(line -> !line.isEmpty() && !line.startsWith("#"))
                .distinct()
                .toList();
        if (keys.stream().anyMatch(key -> key.contains("PRIVATE KEY-----") || key.indexOf(0) >= 0)) {
            throw Problem.invalid(
                    "The Secret that spec.sshKey names holds something other than public keys. Put the text of a .pub file there.");
        }
        if (!keys.isEmpty()) {
            keys.forEach(machine.config()
                    .withArray("/passwd/users")
                    .addObject()
                    .put("name", "core")
                    .putArray("sshAuthorizedKeys")::add);
        }
    }
}
