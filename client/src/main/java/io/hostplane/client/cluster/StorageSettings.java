package io.hostplane.client.cluster;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.hostplane.client.ClientException;
import io.hostplane.client.fleet.ApiReader;
import io.hostplane.client.fleet.Unstructured;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The StorageClass of a new cluster's etcd volumes. Null selects the default class. */
public record StorageSettings(@Nullable String storageClass) {
    private static final String STORAGE = "/apis/storage.k8s.io/v1";
    private static final String EBS_DRIVER = "ebs.csi.aws.com";

    /** EKS comes with a StorageClass of the first provisioner, but without the CSI driver that both need. */
    private static final Set<String> EBS_PROVISIONERS = Set.of("kubernetes.io/aws-ebs", EBS_DRIVER);

    void applyTo(ObjectNode spec) {
        named().ifPresent(name -> spec.putObject("etcd")
                .put("managementType", "Managed")
                .withObject("/managed/storage")
                .put("type", "PersistentVolume")
                .putObject("persistentVolume")
                .put("storageClassName", name));
    }

    /** Throws a {@link ClientException} if the caller can see that etcd would get no volume. */
    void check(ManagementFacts facts) {
        JsonNode list = facts.get(STORAGE + "/storageclasses");
        if (facts.runsProcesses() || list.isMissingNode()) {
            return;
        }
        List<Unstructured> classes = Unstructured.items(list);
        // Of several default classes, Kubernetes takes the newest.
        Optional<Unstructured> chosen = classes.stream()
                .filter(it -> named().map(it.name()::equals).orElseGet(() -> isDefault(it)))
                .max(Comparator.comparing(it -> it.text("/metadata/creationTimestamp")));
        if (chosen.isPresent()) {
            requireDriver(chosen.get(), facts);
        } else if (!hasFreeVolume(facts)) {
            throw new ClientException("etcd would get no volume: the management cluster has no %s. %s"
                    .formatted(
                            named().map(name -> "StorageClass " + name).orElse("default StorageClass"),
                            classes.isEmpty()
                                    ? "Install a storage provisioner."
                                    : classes.stream()
                                            .map(Unstructured::name)
                                            .collect(joining(", ", "Give --storage-class with one of: ", "."))));
        }
    }

    private Optional<String> named() {
        return Optional.ofNullable(storageClass).map(String::strip).filter(name -> !name.isEmpty());
    }

    /** Looks for a PersistentVolume that an administrator has created, which needs no StorageClass. */
    private boolean hasFreeVolume(ManagementFacts facts) {
        return facts.all(ApiReader.CORE, "", "persistentvolumes").stream()
                .anyMatch(volume -> volume.text("/status/phase").equals("Available")
                        && volume.text("/spec/storageClassName").equals(named().orElse("")));
    }

    private static void requireDriver(Unstructured storageClass, ManagementFacts facts) {
        if (!EBS_PROVISIONERS.contains(storageClass.text("/provisioner"))) {
            return;
        }
        JsonNode drivers = facts.get(STORAGE + "/csidrivers");
        if (!drivers.isMissingNode()
                && Unstructured.items(drivers).stream().map(Unstructured::name).noneMatch(EBS_DRIVER::equals)) {
            throw new ClientException(
                    "etcd would get no volume: StorageClass %s needs the CSI driver %s. Install the add-on aws-ebs-csi-driver, or give another --storage-class."
                            .formatted(storageClass.name(), EBS_DRIVER));
        }
    }

    private static boolean isDefault(Unstructured storageClass) {
        return Stream.of("storageclass.kubernetes.io", "storageclass.beta.kubernetes.io")
                .flatMap(prefix -> storageClass.annotation(prefix + "/is-default-class").stream())
                .anyMatch("true"::equals);
    }
}
