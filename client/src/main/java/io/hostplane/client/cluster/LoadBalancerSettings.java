package io.hostplane.client.cluster;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.hostplane.api.ControlPlaneOptions;
import io.hostplane.api.contract.Names;
import io.hostplane.client.ClientException;
import io.hostplane.client.fleet.ServiceLb;
import io.hostplane.client.fleet.Unstructured;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The API server's port and the class of a new cluster's load balancers. Null selects the default. */
public record LoadBalancerSettings(
        @Nullable Integer port, @Nullable String className) {
    private static final int USUAL_PORT = 6443;
    private static final int USUAL_TUNNEL_PORT = 8091;
    private static final int PORT_ON_AZURE = 7443;
    private static final String AWS = "service.beta.kubernetes.io/aws-load-balancer-";
    private static final Set<String> AWS_CLASSES = Set.of("service.k8s.aws/nlb", "eks.amazonaws.com/nlb");

    boolean areGiven() {
        return port != null || className != null;
    }

    /** Writes the annotations. Throws a {@link ClientException} for load balancers that would do harm, or be out of reach. */
    void applyTo(
            ObjectNode cluster,
            ManagementFacts facts,
            Optional<Integer> tunnelPort,
            Map<String, String> serviceAnnotations,
            boolean isKubernetes) {
        Optional<Integer> apiPort = Optional.ofNullable(port)
                .or(() -> Optional.of(PORT_ON_AZURE).filter(unused -> isKubernetes && facts.sharesAzureLoadBalancer()));
        Map<String, String> annotations = new LinkedHashMap<>();
        apiPort.ifPresent(it -> annotations.put(ControlPlaneOptions.LOAD_BALANCER_PORT, it.toString()));
        tunnelPort.ifPresent(it -> annotations.put(ControlPlaneOptions.KONNECTIVITY_LOAD_BALANCER_PORT, it.toString()));
        Optional.ofNullable(className)
                .ifPresent(it -> annotations.put(ControlPlaneOptions.LOAD_BALANCER_CLASS, it.strip()));
        annotations.forEach(
                (name, value) -> cluster.withObject("/metadata/annotations").put(name, value));

        Optional<String> checkedClass = checkedClass(annotations);
        if (checkedClass.isEmpty()) {
            facts.serviceLb().ifPresent(serviceLb -> {
                Unstructured object = new Unstructured(cluster);
                String own = Names.controlPlaneNamespace(object.namespace(), object.name());
                requireFree("--port", apiPort.orElse(USUAL_PORT), serviceLb, facts, own);
                if (object.annotation(ControlPlaneOptions.KONNECTIVITY).isEmpty()) {
                    requireFree("--konnectivity-port", tunnelPort.orElse(USUAL_TUNNEL_PORT), serviceLb, facts, own);
                }
            });
        }
        if (isKubernetes) {
            requireAwsScheme(serviceAnnotations, checkedClass, facts);
        }
    }

    /**
     * Requires an explicit scheme on AWS. Its two load balancer controllers have opposite defaults, and neither reliably reads the other's
     * annotation.
     */
    private static void requireAwsScheme(
            Map<String, String> annotations, Optional<String> className, ManagementFacts facts) {
        String scheme = annotations.getOrDefault(AWS + "scheme", "");
        boolean internalByDefault = className
                .map(AWS_CLASSES::contains)
                .orElseGet(() -> Set.of("external", "nlb-ip").contains(annotations.getOrDefault(AWS + "type", ""))
                        || facts.hasAwsLoadBalancerController());
        if (internalByDefault && !Set.of("internal", "internet-facing").contains(scheme)) {
            throw new ClientException("""
                    AWS makes load balancers internal here, so only clients in the VPC would reach the cluster. Say which you want:
                      --service-annotation %1$sscheme=internet-facing
                      --service-annotation %1$sscheme=internal\
                    """.formatted(AWS));
        }
        if (!internalByDefault
                && className.isEmpty()
                && scheme.equals("internal")
                && !"true".equals(annotations.get(AWS + "internal"))) {
            throw new ClientException(
                    "You can see no AWS Load Balancer Controller. Without it the scheme is ignored, and the load balancers would be public. Add --service-annotation %sinternal=true."
                            .formatted(AWS));
        }
    }

    private static Optional<String> checkedClass(Map<String, String> annotations) {
        try {
            return new ControlPlaneOptions(annotations).loadBalancerClass();
        } catch (IllegalArgumentException e) {
            throw new ClientException("--load-balancer-class is no class. Write it like service.k8s.aws/nlb.", e);
        }
    }

    /** Refuses a port that is taken. With the ServiceLB of k3s, all LoadBalancer Services share the nodes' ports. */
    private static void requireFree(
            String option, int port, ServiceLb serviceLb, ManagementFacts facts, String ownNamespace) {
        serviceLb
                .objectionTo(port)
                .or(() -> facts.loadBalancerServices().stream()
                        .filter(other -> !other.namespace().equals(ownNamespace)
                                && other.text("/spec/loadBalancerClass").isEmpty()
                                && other.json()
                                        .at("/spec/ports")
                                        .findValuesAsText("port")
                                        .contains(Integer.toString(port)))
                        .findFirst()
                        .map(other ->
                                "ServiceLB has given port %d of the nodes to Service %s.".formatted(port, other.key())))
                .ifPresent(objection -> {
                    throw new ClientException(
                            "%s Give another %s, or use --publishing NodePort.".formatted(objection, option));
                });
    }
}
