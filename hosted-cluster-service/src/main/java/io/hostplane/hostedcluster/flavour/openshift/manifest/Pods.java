package io.hostplane.hostedcluster.flavour.openshift.manifest;

import io.fabric8.kubernetes.api.model.Container;
import io.fabric8.kubernetes.api.model.ContainerBuilder;
import io.fabric8.kubernetes.api.model.EnvVar;
import io.fabric8.kubernetes.api.model.PodSpec;
import io.fabric8.kubernetes.api.model.Volume;
import io.fabric8.kubernetes.api.model.VolumeBuilder;
import io.hostplane.api.contract.Names;
import io.hostplane.api.v1beta1.HostedCluster;
import io.hostplane.support.workload.Mounts;
import java.util.List;

/** Adapts a pod from {@link Manifests}. Arguments, variables and mounts go to its first container. */
public final class Pods {
    /** The guest's admin kubeconfig for use within the namespace, which the payload makes. */
    public static final String GUEST_KUBECONFIG = "service-network-admin-kubeconfig";

    private static final String TOKEN_DIRECTORY = "/var/run/secrets/openshift/serviceaccount";
    public static final String TOKEN_FILE = TOKEN_DIRECTORY + "/token";

    private Pods() {}

    public static Container main(PodSpec pod) {
        return pod.getContainers().get(0);
    }

    public static void addArguments(PodSpec pod, String... arguments) {
        main(pod).getArgs().addAll(List.of(arguments));
    }

    public static void addVariable(PodSpec pod, String name, String value) {
        main(pod).getEnv().add(new EnvVar(name, value, null));
    }

    /** A variable that exists keeps its place in the list. */
    public static void setVariable(PodSpec pod, String name, String value) {
        main(pod).getEnv().stream()
                .filter(variable -> variable.getName().equals(name))
                .findFirst()
                .ifPresentOrElse(variable -> variable.setValue(value), () -> addVariable(pod, name, value));
    }

    public static void mount(PodSpec pod, Volume volume, String path) {
        Mounts.add(pod, volume, path);
    }

    public static void mount(Container container, String volume, String path) {
        Mounts.add(container, volume, path);
    }

    public static Volume secretVolume(String name, String secret) {
        return new VolumeBuilder()
                .withName(name)
                .withNewSecret()
                .withSecretName(secret)
                .endSecret()
                .build();
    }

    /**
     * Adds a container that keeps a token of the guest's {@code kube-system/<account>} in {@link #TOKEN_FILE}.
     *
     * @param access the arguments by which it reaches the guest
     */
    public static Container addTokenMinter(PodSpec pod, String account, String... access) {
        Volume token = new VolumeBuilder()
                .withName("cloud-token")
                .withNewEmptyDir()
                .withMedium("Memory")
                .endEmptyDir()
                .build();
        mount(pod, token, TOKEN_DIRECTORY);
        Container minter = new ContainerBuilder(Manifests.read("token-minter", Container.class))
                .addToArgs("--service-account-name=" + account, "--token-file=" + TOKEN_FILE)
                .addToArgs(access)
                .build();
        mount(minter, token.getName(), TOKEN_DIRECTORY);
        pod.getContainers().add(minter);
        return minter;
    }

    /** Holds a pod back until the guest's API server is ready, so that it does not start in a crash loop. */
    public static void awaitGuest(PodSpec pod, int apiServerPort) {
        pod.getInitContainers()
                .add(new ContainerBuilder()
                        .withName("availability-prober")
                        .withCommand(
                                "/usr/bin/control-plane-operator",
                                "availability-prober",
                                "--target",
                                "https://kube-apiserver:" + apiServerPort + "/readyz")
                        .build());
    }

    /** The operator's token minter reads the kubeconfig through the API. It cannot mount it, since only that operator will make it. */
    public static void addOperatorTokenMinter(PodSpec pod, HostedCluster cluster) {
        addTokenMinter(
                pod,
                "control-plane-operator",
                "--kubeconfig-secret-namespace=" + Names.controlPlaneNamespace(cluster),
                "--kubeconfig-secret-name=" + GUEST_KUBECONFIG);
    }
}
