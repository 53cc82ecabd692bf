package io.hostplane.guestconfig.webhook;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import inet.ipaddr.IPAddress;
import inet.ipaddr.IPAddressString;
import io.fabric8.kubernetes.api.model.Service;
import io.hostplane.api.Metadata;
import io.hostplane.common.remote.Json;
import io.hostplane.common.remote.Kind;
import io.hostplane.common.remote.RemoteApi;
import io.hostplane.guestconfig.plan.Inputs;
import io.hostplane.guestconfig.plan.Plan;
import io.hostplane.guestconfig.plan.ResourceGroup;
import io.hostplane.guestconfig.remote.ListWatch;
import java.net.IDN;
import java.net.URI;
import java.net.URL;
import java.net.URLDecoder;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Removes webhook configurations whose URL leads to a Service of the control plane. The API server runs in the
 * management cluster, so such a webhook would let the guest's admin send requests to that Service.
 */
public final class WebhookGuard {
    public static final ResourceGroup GROUP = new ResourceGroup("admission-webhooks", WebhookGuard::plan);

    private static final String ALLOWED = Metadata.GROUP + "/allow-guest-webhooks";

    /**
     * Matches a URL as Go parses it. {@link URI} finds no host in some URLs that Go accepts, such as one with an
     * underscore in its user.
     */
    private static final Pattern URL =
            Pattern.compile("(?i)https://(?:[^/?#]*@)?(\\[[^]]*]|[^/?#:]*).*", Pattern.DOTALL);

    private WebhookGuard() {}

    private static void plan(Inputs inputs, Plan plan) {
        Set<String> forbidden = forbiddenHosts(inputs);
        for (String kind : List.of("ValidatingWebhookConfiguration", "MutatingWebhookConfiguration")) {
            inputs.guest(new Offenders(new Kind("admissionregistration.k8s.io/v1", kind), forbidden))
                    .forEach(offender ->
                            // A configuration that a finalizer holds would still be called, so its webhooks are
                            // removed.
                            plan.add(
                                    offender.path("metadata").has("deletionTimestamp")
                                            ? new Plan.Patch(
                                                    offender, Json.object().putNull("webhooks"))
                                            : new Plan.Delete(offender)));
        }
    }

    /** Whether this object would be removed. */
    public static boolean forbids(Inputs inputs, JsonNode object) {
        return object.path("kind").asText().endsWith("WebhookConfiguration")
                && callsAny(object, forbiddenHosts(inputs));
    }

    private static Set<String> forbiddenHosts(Inputs inputs) {
        return inputs.controlPlaneObjects().services().stream()
                .filter(service -> Metadata.label(service, ALLOWED).isEmpty())
                .flatMap(WebhookGuard::hostsOf)
                .collect(toSet());
    }

    private static boolean callsAny(JsonNode configuration, Set<String> hosts) {
        return configuration
                .path("webhooks")
                .valueStream()
                .anyMatch(webhook ->
                        hosts.contains(hostOf(webhook.at("/clientConfig/url").asText())));
    }

    static Stream<String> hostsOf(Service service) {
        String name = service.getMetadata().getName();
        String qualified = name + "." + service.getMetadata().getNamespace();
        return Stream.concat(
                Stream.of(name, qualified, qualified + ".svc", qualified + ".svc.cluster.local"),
                service.getSpec().getClusterIPs().stream()
                        .filter(address -> !address.equals("None"))
                        .map(WebhookGuard::canonical));
    }

    /** The URL's host in canonical form. It is never resolved. */
    static String hostOf(String url) {
        Matcher parts = URL.matcher(url.strip());
        return parts.matches() ? canonical(parts.group(1)) : "";
    }

    private static String canonical(String host) {
        // Go unescapes a name and maps it to ASCII before it dials, so full-width letters reach the same Service.
        String plain = toAscii(host).toLowerCase(Locale.ROOT).replaceFirst("\\.$", "");
        IPAddress address = new IPAddressString(plain.replaceFirst("^\\[([^%]*).*]$", "$1")).getAddress();
        if (address == null || plain.isEmpty()) {
            return plain;
        }
        return (address.isIPv4Convertible() ? address.toIPv4() : address).toCanonicalString();
    }

    private static String toAscii(String host) {
        try {
            return IDN.toASCII(URLDecoder.decode(host, UTF_8), IDN.ALLOW_UNASSIGNED);
        } catch (IllegalArgumentException e) {
            return host;
        }
    }

    private record Offenders(Kind kind, Set<String> forbidden) implements ListWatch<JsonNode> {
        @Override
        public Optional<JsonNode> digest(ObjectNode configuration) {
            if (!configuration.has(RemoteApi.TOO_LONG) && !callsAny(configuration, forbidden)) {
                return Optional.empty();
            }

            ObjectNode identity = configuration.retain("apiVersion", "kind", "metadata");
            identity.withObject("/metadata").retain("name", "uid", "resourceVersion", "deletionTimestamp");
            return Optional.of(identity);
        }
    }
}
