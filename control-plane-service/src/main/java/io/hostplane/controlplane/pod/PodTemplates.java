package io.hostplane.controlplane.pod;

import static java.util.Objects.requireNonNullElse;

import io.fabric8.kubernetes.api.model.KeyToPath;
import io.fabric8.kubernetes.api.model.KeyToPathBuilder;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.api.model.ObjectMetaBuilder;
import io.fabric8.kubernetes.api.model.PodSecurityContext;
import io.fabric8.kubernetes.api.model.PodSecurityContextBuilder;
import io.fabric8.kubernetes.api.model.PodSpecBuilder;
import io.fabric8.kubernetes.api.model.PodTemplateSpec;
import io.fabric8.kubernetes.api.model.Volume;
import io.fabric8.kubernetes.api.model.VolumeBuilder;
import io.fabric8.kubernetes.api.model.VolumeMount;
import io.fabric8.kubernetes.api.model.VolumeMountBuilder;
import io.fabric8.kubernetes.api.model.VolumeProjection;
import io.fabric8.kubernetes.api.model.VolumeProjectionBuilder;
import io.hostplane.api.ControlPlaneOptions;
import io.hostplane.common.status.Problem;
import io.hostplane.controlplane.component.Component;
import io.hostplane.controlplane.secret.ControlPlaneSecrets;
import io.hostplane.controlplane.secret.EgressConfig;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * A component as a pod. Whatever changes here restarts that component in every cluster, so a test pins the result.
 *
 * @param marks the owner labels and annotations, which put a pod into this service's cache
 * @param assignsUsers whether the management cluster picks each namespace's user, as OpenShift does
 */
record PodTemplates(
        PodSettings settings,
        Scheduling scheduling,
        ControlPlaneSecrets secrets,
        ObjectMeta marks,
        boolean assignsUsers) {
    private static final String FILES_HASH = "hostplane.io/files-hash";
    private static final long USER = 1001;
    private static final int OWNER_AND_GROUP_READ = 0b100_100_000;

    PodTemplateSpec of(Component component) {
        String name = component.name();
        List<Component> programs = component.programs().toList();
        PodSpecBuilder pod = scheduling
                .podOf(name)
                .withAutomountServiceAccountToken(false)
                .withEnableServiceLinks(false)
                .addNewImagePullSecret(settings.spec().pullSecret().name())
                .withSecurityContext(securityContext());

        List<VolumeMount> shared = new ArrayList<>();
        if (component.arguments().stream().anyMatch(argument -> argument.contains("=" + PodPlacement.DATA))) {
            shared.add(new VolumeMountBuilder()
                    .withName(
                            name.equals(Component.ETCD)
                                    ? EtcdObjects.volume(settings.target().generation())
                                    : Containers.DATA_VOLUME)
                    .withMountPath(PodPlacement.DATA)
                    .build());
        }
        if (component.sidecar().isPresent()) {
            shared.add(new VolumeMountBuilder()
                    .withName(Containers.SOCKET_VOLUME)
                    .withMountPath(EgressConfig.SOCKET_DIRECTORY)
                    .build());
        }
        // etcd's volume comes from its claim.
        if (!name.equals(Component.ETCD)) {
            shared.forEach(mount -> pod.addNewVolume()
                    .withName(mount.getName())
                    .withNewEmptyDir()
                    .endEmptyDir()
                    .endVolume());
        }
        for (Component program : programs) {
            pod.addToContainers(new Containers(settings).of(name, program, shared))
                    .addToVolumes(filesOf(program));
        }
        return new PodTemplateSpec(metadata(name, programs), pod.build());
    }

    private ObjectMeta metadata(String name, List<Component> programs) {
        Map<String, String> ours = new TreeMap<>(marks.getLabels());
        ours.putAll(ObjectParts.podsOf(name).getMatchLabels());
        Map<String, String> theirs = requireNonNullElse(settings.spec().labels(), Map.of());
        ours.keySet().stream().filter(theirs::containsKey).findFirst().ifPresent(label -> {
            throw Problem.invalid("spec.labels has %s, by which Hostplane finds its pods. Remove it.".formatted(label));
        });
        ObjectMetaBuilder metadata = new ObjectMetaBuilder(marks)
                .addToLabels("app", name)
                .addToLabels(theirs)
                .addToLabels(ours)
                .addToAnnotations(
                        FILES_HASH,
                        secrets.digest(programs.stream()
                                .flatMap(program -> program.files().stream())
                                .toList()));
        settings.options()
                .restartDate()
                .ifPresent(date -> metadata.addToAnnotations(ControlPlaneOptions.RESTART_DATE, date));
        return metadata.build();
    }

    private PodSecurityContext securityContext() {
        PodSecurityContextBuilder context = new PodSecurityContextBuilder()
                .withRunAsNonRoot(true)
                .withFsGroupChangePolicy("OnRootMismatch")
                .withNewSeccompProfile(null, "RuntimeDefault");
        return (assignsUsers
                        ? context
                        : context.withRunAsUser(USER).withRunAsGroup(USER).withFsGroup(USER))
                .build();
    }

    /** Projects single entries, so that a program that trusts a CA does not get the CA's key. */
    private static Volume filesOf(Component program) {
        Map<String, List<KeyToPath>> bySecret = new TreeMap<>();
        program.files()
                .forEach(file -> bySecret.computeIfAbsent(file.secret(), unused -> new ArrayList<>())
                        .add(new KeyToPathBuilder()
                                .withKey(file.entry())
                                .withPath(PodPlacement.path(file))
                                .build()));
        List<VolumeProjection> sources = bySecret.entrySet().stream()
                .map(secret -> new VolumeProjectionBuilder()
                        .withNewSecret()
                        .withName(secret.getKey())
                        .withItems(secret.getValue())
                        .endSecret()
                        .build())
                .toList();
        return new VolumeBuilder()
                .withName(program.name())
                .withNewProjected()
                .withDefaultMode(OWNER_AND_GROUP_READ)
                .withSources(sources)
                .endProjected()
                .build();
    }
}
