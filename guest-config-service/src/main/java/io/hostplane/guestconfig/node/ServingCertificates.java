package io.hostplane.guestconfig.node;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.hostplane.api.v1beta1.HostedControlPlaneSpec;
import io.hostplane.api.value.Cidr;
import io.hostplane.api.value.Host;
import io.hostplane.common.apply.MergePatch;
import io.hostplane.common.remote.Json;
import io.hostplane.guestconfig.plan.Inputs;
import io.hostplane.guestconfig.plan.Plan;
import io.hostplane.guestconfig.plan.ResourceGroup;
import io.hostplane.pki.CertificateRequest;
import io.hostplane.support.spec.Specs;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.springframework.util.StringUtils;

/**
 * Approves a kubelet's request for a serving certificate, if that is for its own node alone. Any other request is
 * annotated with the objection and stays undecided: a node's addresses may come later, and a kubelet that is denied
 * asks again at once.
 */
public final class ServingCertificates {
    public static final ResourceGroup GROUP = new ResourceGroup("kubelet-certificates", ServingCertificates::plan);
    static final String OBJECTION = "hostplane.io/not-approved";
    private static final Set<String> USAGES = Set.of("digital signature", "key encipherment", "server auth");

    /** The API server's own names, and those of the guest's Services. */
    private static final Pattern RESERVED_NAME = Pattern.compile(
            "kubernetes(\\.default)?|kube-apiserver(\\.[^.]+)?|localhost|.*\\.svc|.*\\.cluster\\.local");

    private ServingCertificates() {}

    private static void plan(Inputs inputs, Plan plan) {
        List<GuestNode> nodes = inputs.guest(new GuestNode.All());
        for (NodeRequest request : inputs.guest(new NodeRequest.All())) {
            if (request.pool().isPresent()) {
                continue;
            }
            Optional<String> objection = objection(request, nodes, ofApiServer(inputs));
            if (objection.isEmpty() || !objection.get().equals(request.objection())) {
                plan.add(new Plan.Edit(
                        NodeRequest.KIND.named(request.name()),
                        objection.isEmpty() ? "/approval" : "",
                        live -> decision(live, request, objection)));
            }
        }
    }

    /** The patch that approves a request or notes the objection. It is empty if the request has changed since it was judged. */
    private static ObjectNode decision(ObjectNode live, NodeRequest judged, Optional<String> objection) {
        if (!NodeRequest.of(live).equals(Optional.of(judged))) {
            return Json.object();
        }
        return objection.isPresent() ? MergePatch.annotation(OBJECTION, objection.get()) : approval();
    }

    /**
     * Says why a request must not be approved. The checks are strict, since a node writes its own addresses and the
     * same CA vouches for the API server.
     */
    static Optional<String> objection(NodeRequest request, List<GuestNode> nodes, Predicate<Host> ofApiServer) {
        CertificateRequest asked = request.asked().orElse(null);
        if (asked == null
                || !request.byNode()
                || !request.node().map(name -> NodeRequest.NODE_USER + name).equals(Optional.of(request.user()))
                || !asked.organizations().equals(List.of(NodeRequest.NODES))) {
            return Optional.of("It is not a node's request for itself.");
        }
        if (asked.asksForMore()
                || !USAGES.containsAll(request.usages())
                || (asked.dnsNames().isEmpty() && asked.ipAddresses().isEmpty())) {
            return Optional.of("It asks for something other than a serving certificate for names and addresses.");
        }
        String name = request.node().orElseThrow();
        Optional<GuestNode> own =
                nodes.stream().filter(node -> node.name().equals(name)).findFirst();
        if (own.isEmpty()) {
            return Optional.of("There is no such Node.");
        }
        return Stream.concat(asked.dnsNames().stream(), asked.ipAddresses().stream())
                .flatMap(text -> objection(Host.parse(text), own.get(), nodes, ofApiServer)
                        .map(complaint -> StringUtils.truncate(text, 300) + complaint)
                        .stream())
                .findFirst();
    }

    private static Optional<String> objection(
            Optional<Host> asked, GuestNode own, List<GuestNode> nodes, Predicate<Host> ofApiServer) {
        Host host = asked.filter(own.addresses()::contains).orElse(null);
        if (host == null) {
            return Optional.of(" is not among the Node's status.addresses.");
        }
        if (ofApiServer.test(host)
                || host.isLoopback()
                || RESERVED_NAME.matcher(host.toString()).matches()) {
            return Optional.of(" is the API server's, or a Service's.");
        }
        // A node that is not ready may be gone, and its address given to another.
        return nodes.stream()
                .filter(other -> !other.equals(own)
                        && (other.name().equals(host.toString())
                                || (other.ready() && other.addresses().contains(host))))
                .findFirst()
                .map(other -> " is also that of the Node %s.".formatted(other.name()));
    }

    /** Matches the API server's published names, and every address in the Service ranges. */
    private static Predicate<Host> ofApiServer(Inputs inputs) {
        HostedControlPlaneSpec spec = inputs.controlPlane().getSpec();
        List<Host> published = Stream.of(inputs.endpoint().host(), requireNonNullElse(spec.kubeAPIServerDNSName(), ""))
                .flatMap(text -> Host.parse(text).stream())
                .toList();
        List<Cidr> services = Specs.networks(spec.networking()).services();
        return host -> published.contains(host) || services.stream().anyMatch(range -> range.contains(host));
    }

    private static ObjectNode approval() {
        ObjectNode changes = Json.object();
        changes.withArray("/status/conditions")
                .addObject()
                .put("type", "Approved")
                .put("status", "True")
                .put("reason", "HostplaneApproved")
                .put("message", "The names and addresses are those of the Node that asks.");
        return changes;
    }
}
