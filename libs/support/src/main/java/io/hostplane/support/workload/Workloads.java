package io.hostplane.support.workload;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import io.fabric8.kubernetes.api.model.Container;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.api.model.ObjectMetaBuilder;
import io.fabric8.kubernetes.api.model.PodSecurityContextBuilder;
import io.fabric8.kubernetes.api.model.PodSpec;
import io.fabric8.kubernetes.api.model.Quantity;
import io.fabric8.kubernetes.api.model.ResourceRequirementsBuilder;
import io.fabric8.kubernetes.api.model.SecurityContextBuilder;
import io.fabric8.kubernetes.api.model.Volume;
import io.fabric8.kubernetes.api.model.VolumeBuilder;
import io.fabric8.kubernetes.api.model.apps.Deployment;
import io.fabric8.kubernetes.api.model.apps.DeploymentBuilder;
import io.hostplane.api.Metadata;
import io.hostplane.api.v1beta1.AvailabilityPolicy;
import io.hostplane.pki.Sha256;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;

/** Turns a pod into a Deployment, with all that the workloads beside an OpenShift control plane have in common. */
public final class Workloads {
    private static final String PREFIX = Metadata.GROUP + "/";
    private static final String SCRATCH = "tmp-dir";
    private static final int OWNER_AND_GROUP_READ = 0640;
    private static final int HIGHLY_AVAILABLE_REPLICAS = 3;

    private Workloads() {}

    /**
     * The pod is changed in place. It gets a token for the management cluster unless it says otherwise.
     *
     * @param image of the first container
     */
    public static Deployment deployment(
            WorkloadInputs inputs, ObjectMeta metadata, Map<String, String> selector, PodSpec pod, String image) {
        String name = metadata.getName();
        String main = pod.getContainers().get(0).getName();
        PodOptions options = inputs.options();
        pod.getVolumes()
                .add(new VolumeBuilder()
                        .withName(SCRATCH)
                        .withNewEmptyDir()
                        .endEmptyDir()
                        .build());
        pod.getContainers().forEach(container -> Mounts.add(container, SCRATCH, "/tmp"));
        for (Container container : Stream.concat(pod.getInitContainers().stream(), pod.getContainers().stream())
                .toList()) {
            complete(container, container.getName().equals(main) ? image : inputs.operatorImage());
            request(container, options.requests().getOrDefault(name + "." + container.getName(), Map.of()));
        }
        pod.getVolumes().stream()
                .map(Volume::getSecret)
                .filter(Objects::nonNull)
                .forEach(secret -> secret.setDefaultMode(OWNER_AND_GROUP_READ));
        pod.setAutomountServiceAccountToken(requireNonNullElse(pod.getAutomountServiceAccountToken(), true));
        pod.setPriorityClassName(options.priorityClass());
        pod.setSecurityContext(new PodSecurityContextBuilder()
                .withRunAsUser(inputs.user().isPresent() ? inputs.user().getAsLong() : null)
                .withRunAsNonRoot(true)
                .withNewSeccompProfile(null, "RuntimeDefault")
                .build());
        boolean highlyAvailable = inputs.availability() != AvailabilityPolicy.SINGLE_REPLICA;
        PodScheduling.place(pod, inputs);
        if (highlyAvailable) {
            PodScheduling.spread(pod, selector);
        }

        int replicas = highlyAvailable ? HIGHLY_AVAILABLE_REPLICAS : 1;
        return new DeploymentBuilder()
                .withMetadata(metadata)
                .editMetadata()
                .addToLabels(PREFIX + "managed-by", "control-plane-operator")
                .endMetadata()
                .withNewSpec()
                .withReplicas(options.stopped().contains(name) ? 0 : replicas)
                .withRevisionHistoryLimit(2)
                .withNewSelector()
                .withMatchLabels(selector)
                .endSelector()
                .withNewTemplate()
                .withMetadata(podMetadata(inputs, name, selector, pod))
                .withSpec(pod)
                .endTemplate()
                .endSpec()
                .build();
    }

    /**
     * Makes the pods roll when something that they mount changes.
     *
     * @param secrets finds a Secret's entries by its name; likewise {@code configMaps}
     */
    public static void stampContent(
            Deployment deployment,
            Function<String, Optional<Map<String, String>>> secrets,
            Function<String, Optional<Map<String, String>>> configMaps) {
        String content = deployment.getSpec().getTemplate().getSpec().getVolumes().stream()
                .flatMap(volume -> Optional.ofNullable(volume.getSecret())
                        .flatMap(secret -> secrets.apply(secret.getSecretName()))
                        .or(() -> Optional.ofNullable(volume.getConfigMap())
                                .flatMap(map -> configMaps.apply(map.getName())))
                        .stream())
                .map(entries -> new TreeMap<>(entries).toString())
                .collect(joining());
        deployment
                .getSpec()
                .getTemplate()
                .getMetadata()
                .getAnnotations()
                .put("component." + PREFIX + "config-hash", Sha256.of(content).substring(0, 16));
    }

    private static void complete(Container container, String image) {
        container.setImage(image);
        container.setImagePullPolicy(image.endsWith(":latest") ? "Always" : "IfNotPresent");
        container.setTerminationMessagePolicy("FallbackToLogsOnError");
        container.setSecurityContext(new SecurityContextBuilder()
                .withReadOnlyRootFilesystem(true)
                .withAllowPrivilegeEscalation(false)
                .withNewCapabilities()
                .withDrop("ALL")
                .endCapabilities()
                .build());
    }

    private static void request(Container container, Map<String, Quantity> requests) {
        if (!requests.isEmpty()) {
            container.setResources(new ResourceRequirementsBuilder(container.getResources())
                    .addToRequests(requests)
                    .build());
        }
    }

    private static ObjectMeta podMetadata(
            WorkloadInputs inputs, String name, Map<String, String> selector, PodSpec pod) {
        ObjectMetaBuilder metadata = new ObjectMetaBuilder()
                // The user's labels are added first, so that they cannot override those that the Deployment and the
                // policies select.
                .addToLabels(requireNonNullElse(inputs.labels(), Map.of()))
                .addToLabels("app", name)
                .addToLabels(selector)
                .addToLabels(Metadata.COMPONENT_LABEL, name)
                .addToLabels(Metadata.CONTROL_PLANE_LABEL, inputs.namespace())
                .addToAnnotations(PREFIX + "release-image", inputs.releaseImage())
                .addToAnnotations(
                        "cluster-autoscaler.kubernetes.io/safe-to-evict-local-volumes",
                        pod.getVolumes().stream()
                                .filter(volume -> volume.getEmptyDir() != null)
                                .map(Volume::getName)
                                .collect(joining(",")));
        if (pod.getAutomountServiceAccountToken()) {
            metadata.addToLabels(PREFIX + "need-management-kas-access", "true");
        }
        inputs.options().restartDate().ifPresent(date -> metadata.addToAnnotations(PREFIX + "restart-date", date));
        return metadata.build();
    }
}
