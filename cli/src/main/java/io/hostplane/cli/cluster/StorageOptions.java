package io.hostplane.cli.cluster;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.hostplane.client.fleet.ApiReader;
import io.hostplane.client.fleet.Unstructured;
import io.hostplane.local.LocalException;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Where a new cluster's etcd gets its volumes. */
final class StorageOptions {
    private static final String STORAGE = "/apis/storage.k8s.io/v1";
    private static final String EBS_DRIVER = "ebs.csi.aws.com";

    /** EKS comes with a class of the first, and without the driver that both need. */
    private static final Set<String> EBS_PROVISIONERS = Set.of("kubernetes.io/aws-ebs", EBS_DRIVER);

    @Option(
            names = "--storage-class",
            paramLabel = "NAME",
            description = "The StorageClass of etcd's volumes. Default: the management cluster's default class")
    private @Nullable String storageClass;

    void applyTo(ObjectNode spec) {
        named().ifPresent(name -> spec.putObject("etcd")
                .put("managementType", "Managed")
                .withObject("/managed/storage")
                .put("type", "PersistentVolume")
                .putObject("persistentVolume")
                .put("storageClassName", name));
    }

    /** Throws a {@link LocalException} if the caller can see that etcd would get no volume. */
    void check(Surroundings surroundings) {
        JsonNode list = surroundings.get(STORAGE + "/storageclasses");
        if (surroundings.runsProcesses() || list.isMissingNode()) {
            return;
        }
        List<Unstructured> classes = Unstructured.items(list);
        // Of several default classes, Kubernetes takes the newest.
        Optional<Unstructured> chosen = classes.stream()
                .filter(it -> named().map(it.name()::equals).orElseGet(() -> isDefault(it)))
                .max(Comparator.comparing(it -> it.text("/metadata/creationTimestamp")));
        if (chosen.isPresent()) {
            requireDriver(chosen.get(), surroundings);
        } else if (!hasFreeVolume(surroundings)) {
            throw new LocalException("etcd would get no volume: the management cluster has no %s. %s"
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

    /** One that an administrator has made by hand needs no StorageClass. */
    private boolean hasFreeVolume(Surroundings surroundings) {
        return surroundings.all(ApiReader.CORE, "", "persistentvolumes").stream()
                .anyMatch(volume -> volume.text("/status/phase").equals("Available")
                        && volume.text("/spec/storageClassName").equals(named().orElse("")));
    }

    private static void requireDriver(Unstructured storageClass, Surroundings surroundings) {
        if (!EBS_PROVISIONERS.contains(storageClass.text("/provisioner"))) {
            return;
        }
        JsonNode drivers = surroundings.get(STORAGE + "/csidrivers");
        if (!drivers.isMissingNode()
                && Unstructured.items(drivers).stream().map(Unstructured::name).noneMatch(EBS_DRIVER::equals)) {
            throw new LocalException(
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
