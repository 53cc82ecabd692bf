package io.hostplane.controlplane.pod;

import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.api.model.PersistentVolumeClaim;
import io.fabric8.kubernetes.api.model.PersistentVolumeClaimBuilder;
import io.fabric8.kubernetes.api.model.PodTemplateSpec;
import io.fabric8.kubernetes.api.model.Quantity;
import io.fabric8.kubernetes.api.model.Service;
import io.fabric8.kubernetes.api.model.apps.StatefulSet;
import io.fabric8.kubernetes.api.model.apps.StatefulSetBuilder;
import io.hostplane.api.v1beta1.Etcd;
import io.hostplane.common.apply.VersionedConfigMap;
import io.hostplane.controlplane.component.Component;
import io.hostplane.controlplane.component.EtcdServer;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The objects of a managed etcd. */
final class EtcdObjects {
    static final String SERVICE = "etcd";

    /** This ConfigMap tells a member with an empty volume whether it may start a new cluster. No pod restarts when it changes. */
    static final String STATE = "etcd-state";

    private static final String STATE_ENTRY = "initial-cluster-state";
    private static final String EXISTING = "existing";
    private static final int STATE_FORMAT = 1;
    private static final Pattern LATER_CLAIM = Pattern.compile(Containers.DATA_VOLUME + "-(\\d{1,9})(-.*)?");

    private EtcdObjects() {}

    static ConfigMap state(String namespace, boolean hasHadData) {
        return VersionedConfigMap.of(
                namespace, STATE, STATE_FORMAT, Map.of(STATE_ENTRY, hasHadData ? EXISTING : "new"));
    }

    static boolean hasHadData(ConfigMap state) {
        return EXISTING.equals(VersionedConfigMap.read(state, STATE_FORMAT).get(STATE_ENTRY));
    }

    static String volume(int generation) {
        return Containers.DATA_VOLUME + (generation == 0 ? "" : "-" + generation);
    }

    static String claim(String member, int generation) {
        return volume(generation) + "-" + member;
    }

    static int generationOf(PersistentVolumeClaim claim) {
        Matcher name = LATER_CLAIM.matcher(claim.getMetadata().getName());
        return name.matches() ? Integer.parseInt(name.group(1)) : 0;
    }

    static int generationOf(StatefulSet set) {
        return set.getSpec().getVolumeClaimTemplates().stream()
                .mapToInt(EtcdObjects::generationOf)
                .max()
                .orElse(0);
    }

    static Service service(PodSettings settings) {
        Service service = ObjectParts.service(
                settings.namespace(),
                SERVICE,
                Component.ETCD,
                Map.of("client", EtcdServer.CLIENT_PORT.inPod(), "peer", EtcdServer.PEER_PORT.inPod()));
        service.getMetadata()
                .setAnnotations(
                        settings.configuration().additionsTo(Component.ETCD).serviceAnnotations());
        // Members must find each other before any is ready.
        service.getSpec().setPublishNotReadyAddresses(true);
        service.getSpec().setClusterIP(settings.replicas(Component.ETCD) > 1 ? "None" : null);
        return service;
    }

    static StatefulSet statefulSet(PodSettings settings, PodTemplateSpec template, ObjectMeta marks) {
        return new StatefulSetBuilder()
                .withMetadata(ObjectParts.metadata(settings.namespace(), Component.ETCD))
                .withNewSpec()
                .withReplicas(settings.running(Component.ETCD))
                .withServiceName(SERVICE)
                .withSelector(ObjectParts.podsOf(Component.ETCD))
                .withPodManagementPolicy("Parallel")
                // Kubernetes would restart the last member even while another is down. See Workload.nextToRestart.
                .withNewUpdateStrategy()
                .withType("OnDelete")
                .endUpdateStrategy()
                .withVolumeClaimTemplates(claim(settings, marks))
                .withNewTemplateLike(template)
                .editSpec()
                .editFirstContainer()
                .addNewEnv()
                .withName(PodPlacement.POD_NAME)
                .withNewValueFrom()
                .withNewFieldRef("v1", "metadata.name")
                .endValueFrom()
                .endEnv()
                .addNewEnv()
                .withName("ETCD_INITIAL_CLUSTER_STATE")
                .withNewValueFrom()
                .withNewConfigMapKeyRef(STATE_ENTRY, STATE, false)
                .endValueFrom()
                .endEnv()
                .endContainer()
                .endSpec()
                .endTemplate()
                .endSpec()
                .build();
    }

    private static PersistentVolumeClaim claim(PodSettings settings, ObjectMeta marks) {
        Optional<Etcd.Volume> volume = Optional.ofNullable(
                        settings.spec().etcd().managed())
                .map(managed -> managed.storage().persistentVolume());
        return new PersistentVolumeClaimBuilder()
                .withNewMetadataLike(marks)
                .withName(volume(settings.target().generation()))
                .endMetadata()
                .withNewSpec()
                .withAccessModes("ReadWriteOnce")
                .withStorageClassName(volume.map(Etcd.Volume::storageClassName).orElse(null))
                .withNewResources()
                .addToRequests("storage", volume.map(Etcd.Volume::size).orElse(new Quantity("8Gi")))
                .endResources()
                .endSpec()
                .build();
    }
}
