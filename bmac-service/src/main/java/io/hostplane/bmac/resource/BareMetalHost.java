package io.hostplane.bmac.resource;

import com.fasterxml.jackson.annotation.JsonGetter;
import com.fasterxml.jackson.annotation.JsonRawValue;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.databind.JsonNode;
import io.fabric8.kubernetes.model.annotation.Group;
import io.fabric8.kubernetes.model.annotation.Plural;
import io.fabric8.kubernetes.model.annotation.Version;
import io.hostplane.api.Metadata;
import java.util.Locale;
import java.util.Optional;

/** A machine, as metal3 manages it. */
@Group("metal3.io")
@Version("v1alpha1")
@Plural("baremetalhosts")
public final class BareMetalHost extends ExternalResource {
    public static final String INSPECTION_MODE = "inspectionMode";

    /** The status is cached as text, which takes a fifth of the memory of a JSON tree. */
    private String status = "{}";

    private Optional<String> bootMac = Optional.empty();
    private String state = "";
    private boolean reportsDetached;
    private boolean knowsHardware;

    @Override
    void readSpec(JsonNode spec) {
        super.readSpec(spec);
        bootMac = text(spec.path("bootMACAddress")).map(mac -> mac.strip().toLowerCase(Locale.ROOT));
    }

    @JsonSetter("status")
    void readStatus(JsonNode tree) {
        status = tree.toString();
        state = tree.at("/provisioning/state").asText("");
        reportsDetached = tree.path("operationalStatus").asText().equals("detached");
        knowsHardware = text(tree.at("/hardware/hostname")).isPresent();
    }

    /** The whole status, as JSON. */
    @JsonGetter("status")
    @JsonRawValue
    public String status() {
        return status;
    }

    /** The provisioning state. Empty until metal3 has seen the host, and after a restore. */
    public String state() {
        return state;
    }

    public boolean reportsDetached() {
        return reportsDetached;
    }

    public boolean knowsHardware() {
        return knowsHardware;
    }

    /** Whether its user wants Ironic to inspect it. metal3's webhook then refuses the annotation that says otherwise. */
    public boolean asksForInspection() {
        return text(spec().path(INSPECTION_MODE))
                .filter(mode -> !mode.equals("disabled"))
                .isPresent();
    }

    /** The boot MAC address, in lower case. */
    public Optional<String> bootMac() {
        return bootMac;
    }

    /** The InfraEnv that the host's label names. It is empty for a host that this service does not manage. */
    public Optional<String> infraEnvName() {
        return Metadata.label(this, MetadataKeys.INFRA_ENV).map(name -> name.toLowerCase(Locale.ROOT));
    }

    @Override
    Object statusRead() {
        return status;
    }
}
