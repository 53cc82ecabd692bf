package io.hostplane.guestconfig.openshift.inputs;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.api.model.Service;
import io.hostplane.api.Metadata;
import io.hostplane.api.Reasons;
import io.hostplane.api.contract.Names;
import io.hostplane.api.v1beta1.HostedControlPlaneSpec;
import io.hostplane.common.apply.Secrets;
import io.hostplane.common.remote.ObjectName;
import io.hostplane.common.status.Problem;
import io.hostplane.guestconfig.plan.ControlPlaneObjects;
import io.hostplane.guestconfig.plan.GuestObject;
import io.hostplane.guestconfig.plan.Inputs;
import io.hostplane.guestconfig.plan.PendingException;
import io.hostplane.support.registry.ImageRequest;
import io.hostplane.support.registry.ReleaseImage;
import io.hostplane.support.registry.Releases;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** What the groups of an OpenShift guest read in one reconciliation: the common inputs, the spec and the release. */
public record GuestInputs(Inputs common, Releases releases) {
    public static final String INGRESS = "Ingress";
    public static final String IMAGE_REGISTRY = "ImageRegistry";

    private static final String ROOT_CA = "root-ca";
    private static final String CA_ENTRY = "ca.crt";

    public ControlPlaneObjects controlPlaneObjects() {
        return common.controlPlaneObjects();
    }

    /** Reads an object of the guest, as {@link Inputs#guest(ObjectName)} does. */
    public Optional<ObjectNode> guest(ObjectName name) {
        return common.guest(name);
    }

    public ObjectMeta metadata() {
        return common.controlPlane().getMetadata();
    }

    /** A field of the control plane's spec, by JSON pointer. It must not be modified. */
    public JsonNode spec(String pointer) {
        return controlPlaneObjects().spec().at(pointer);
    }

    /** A text field of the spec, or the empty text if it is not set. */
    public String text(String pointer) {
        return spec(pointer).asText("");
    }

    /** One of HyperShift's annotations, by the name after the slash. */
    public Optional<String> annotation(String name) {
        return Metadata.annotation(common.controlPlane(), Metadata.GROUP + "/" + name)
                .map(String::strip);
    }

    public boolean hasCapability(String name) {
        return !JsonFields.texts(spec("/capabilities/disabled")).contains(name);
    }

    /** An external OIDC provider replaces the OAuth server. */
    public boolean hasOAuth() {
        return !text("/configuration/authentication/type").equals("OIDC");
    }

    /** The number of replicas of the guest's router and registry. */
    public int replicas() {
        return text("/infrastructureAvailabilityPolicy").equals("HighlyAvailable") ? 2 : 1;
    }

    public String domain() {
        String prefix = requireNonNullElse(
                spec("/dns/baseDomainPrefix").textValue(), metadata().getName());
        return (prefix.isEmpty() ? "" : prefix + ".") + text("/dns/baseDomain");
    }

    public String ingressDomain() {
        return Stream.of(text("/configuration/ingress/appsDomain"), text("/configuration/ingress/domain"))
                .filter(domain -> !domain.isEmpty())
                .findFirst()
                .orElseGet(() -> "apps." + domain());
    }

    public Secret pullSecret() {
        return controlPlaneObjects().require(Secret.class, text("/pullSecret/name"));
    }

    /** Throws a {@link PendingException} until the release has been read, so a group should call this as late as it can. */
    public ReleaseImage release() {
        HostedControlPlaneSpec spec = common.controlPlane().getSpec();
        ImageRequest request = new ImageRequest(
                spec.releaseImage(),
                Secrets.text(pullSecret(), Names.PULL_SECRET_KEY).orElse("{}"),
                requireNonNullElse(spec.imageContentSources(), List.of()));
        return releases.release(request, common.wakeup()).orElseThrow(PendingException::new);
    }

    /** The image of one of the release's components. */
    public String image(String component) {
        return Optional.ofNullable(release().components().get(component))
                .orElseThrow(() -> new Problem(
                        Reasons.INVALID_IMAGE,
                        "The release %s has no image '%s'. Name a complete release in spec.release.image."
                                .formatted(text("/releaseImage"), component)));
    }

    /** The PEM of the CA behind the control plane's servers, in base64. */
    public String rootAuthority() {
        String pem = controlPlaneObjects().find(ConfigMap.class, ROOT_CA).isPresent()
                ? configMapEntry(ROOT_CA, CA_ENTRY)
                : secretEntry(ROOT_CA, CA_ENTRY);
        return Base64.getEncoder().encodeToString(pem.getBytes(UTF_8));
    }

    /** Throws a {@link Problem} if the control plane's namespace lacks the Secret, or the Secret lacks the entry. */
    public String secretEntry(String name, String entry) {
        Secret secret = controlPlaneObjects().require(Secret.class, name);
        return required(Secrets.text(secret, entry), secret, entry);
    }

    /** As {@link #secretEntry}. */
    public String configMapEntry(String name, String entry) {
        ConfigMap configMap = controlPlaneObjects().require(ConfigMap.class, name);
        return required(Optional.ofNullable(configMap.getData().get(entry)), configMap, entry);
    }

    /** The manifest of a guest's copy of a ConfigMap of the control plane, under the same name. */
    public ObjectNode copy(String configMap, String guestNamespace) {
        return GuestObject.configMap(
                guestNamespace,
                configMap,
                controlPlaneObjects().require(ConfigMap.class, configMap).getData());
    }

    public Service service(String name) {
        return controlPlaneObjects().services().stream()
                .filter(service -> service.getMetadata().getName().equals(name))
                .findFirst()
                .orElseThrow(() -> new Problem(
                        Reasons.NOT_FOUND,
                        "Service %s/%s does not exist yet."
                                .formatted(controlPlaneObjects().namespace(), name)));
    }

    public static Problem waiting(String message) {
        return new Problem(Reasons.WAITING_FOR_AVAILABLE, message);
    }

    private static String required(Optional<String> value, HasMetadata source, String entry) {
        return value.filter(text -> !text.isEmpty())
                .orElseThrow(() ->
                        Problem.invalid("%s has no entry '%s'. Add it.".formatted(Metadata.describe(source), entry)));
    }
}
