package io.hostplane.guestconfig.apply;

import com.fasterxml.jackson.core.JsonProcessingException;
import io.fabric8.kubernetes.api.model.ConfigMap;
import io.hostplane.api.Metadata;
import io.hostplane.api.Reasons;
import io.hostplane.common.apply.Applier;
import io.hostplane.common.apply.VersionedConfigMap;
import io.hostplane.common.remote.Json;
import io.hostplane.common.remote.ObjectName;
import io.hostplane.common.status.Problem;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * The objects that each group manages in a guest, so that one can be deleted when it is no longer wanted. The inventory
 * is stored in the control plane's namespace, out of reach of the guest's admin.
 *
 * @param deletedOnce the objects for which a {@code Plan.DeleteOnce} has succeeded
 */
record GuestInventory(Map<String, List<ObjectName>> kept, List<ObjectName> deletedOnce) {
    private static final String NAME = "guest-inventory";
    private static final int FORMAT_VERSION = 1;
    private static final String ENTRY = "inventory.json";

    static GuestInventory read(Applier applier, String namespace) {
        Optional<ConfigMap> stored = applier.cached(ConfigMap.class, namespace, NAME);
        if (stored.isEmpty()) {
            return new GuestInventory(Map.of(), List.of());
        }
        try {
            return Json.MAPPER.readValue(
                    VersionedConfigMap.read(stored.get(), FORMAT_VERSION).getOrDefault(ENTRY, ""),
                    GuestInventory.class);
        } catch (JsonProcessingException e) {
            throw new Problem(
                    Reasons.BLOCKED,
                    "%s cannot be read. Restore it, or delete it: objects that are no longer wanted then stay in the guest."
                            .formatted(Metadata.describe(stored.get())));
        }
    }

    void store(Applier applier, String namespace) {
        Map<String, List<ObjectName>> sorted = new TreeMap<>(kept);
        sorted.values().removeIf(List::isEmpty);
        applier.createOrUpdate(VersionedConfigMap.of(
                namespace,
                NAME,
                FORMAT_VERSION,
                Map.of(ENTRY, Json.tree(new GuestInventory(sorted, deletedOnce)).toString())));
    }

    List<ObjectName> of(String group) {
        return kept.getOrDefault(group, List.of());
    }

    boolean has(ObjectName name) {
        return kept.values().stream()
                .flatMap(List::stream)
                .anyMatch(it -> it.identity().equals(name.identity()));
    }

    /** Adds these objects. One that is listed already gets the API version that is given here. */
    GuestInventory with(String group, List<ObjectName> names) {
        Map<String, ObjectName> all = new LinkedHashMap<>();
        Stream.concat(of(group).stream(), names.stream()).forEach(name -> all.put(name.identity(), name));
        return replacing(group, List.copyOf(all.values()));
    }

    GuestInventory without(String group, ObjectName name) {
        return replacing(
                group, of(group).stream().filter(it -> !it.equals(name)).toList());
    }

    GuestInventory havingDeleted(ObjectName name) {
        return new GuestInventory(
                kept, Stream.concat(deletedOnce.stream(), Stream.of(name)).toList());
    }

    private GuestInventory replacing(String group, List<ObjectName> names) {
        Map<String, List<ObjectName>> next = new HashMap<>(kept);
        next.put(group, names);
        return new GuestInventory(next, deletedOnce);
    }
}
