package io.hostplane.hostedcluster.addon.webhook;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabric8.kubernetes.api.model.ObjectMetaBuilder;
import io.fabric8.kubernetes.api.model.OwnerReference;
import io.fabric8.kubernetes.api.model.admissionregistration.v1.MutatingWebhookConfiguration;
import io.fabric8.kubernetes.api.model.admissionregistration.v1.ValidatingWebhookConfiguration;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import io.hostplane.api.Metadata;
import io.hostplane.api.v1beta1.Endpoint;
import io.hostplane.common.leader.OperatorNamespace;
import io.hostplane.support.workload.StaticObjects;
import io.hostplane.text.KubernetesJson;
import java.util.Base64;
import java.util.List;
import java.util.Optional;

/**
 * The webhook configurations. They have HyperShift's names, so that they replace HyperShift's.
 *
 * @param authorities the CA bundle in PEM; empty if OpenShift is to inject its service CA
 * @param owners objects that the chart deletes, so that no webhook outlives an uninstall
 */
record Registrations(
        WebhookProperties properties,
        OperatorNamespace operatorNamespace,
        Optional<String> authorities,
        List<OwnerReference> owners) {
    static final String NAME = Metadata.GROUP;

    private static final KubernetesSerialization JSON = KubernetesJson.SHARED;
    private static final StaticObjects FILES = new StaticObjects(Registrations.class);

    MutatingWebhookConfiguration defaulting() {
        return JSON.convertValue(
                configuration("defaulting", ReviewServlet.DEFAULTING), MutatingWebhookConfiguration.class);
    }

    ValidatingWebhookConfiguration validating() {
        return JSON.convertValue(
                configuration("validating", ReviewServlet.VALIDATING), ValidatingWebhookConfiguration.class);
    }

    private ObjectNode configuration(String file, String path) {
        ObjectMetaBuilder metadata = new ObjectMetaBuilder().withName(NAME).withOwnerReferences(owners);
        if (authorities.isEmpty()) {
            metadata.addToAnnotations("service.beta.openshift.io/inject-cabundle", "true");
        }
        ObjectNode configuration = JsonNodeFactory.instance.objectNode();
        configuration.set("metadata", JSON.convertValue(metadata.build(), JsonNode.class));
        for (String resource : List.of("hostedclusters", "nodepools")) {
            ObjectNode webhook = FILES.read(file, ObjectNode.class).deepCopy();
            webhook.put("name", resource + "." + Metadata.GROUP)
                    .put(
                            "failurePolicy",
                            properties.failurePolicy() == WebhookProperties.FailurePolicy.FAIL ? "Fail" : "Ignore")
                    .withArray("/rules/0/resources")
                    .add(resource);
            ObjectNode target = webhook.putObject("clientConfig");
            authorities.ifPresent(
                    pem -> target.put("caBundle", Base64.getEncoder().encodeToString(pem.getBytes(UTF_8))));
            if (properties.service().isEmpty()) {
                target.put("url", new Endpoint(properties.host(operatorNamespace), properties.port()).url() + path);
            } else {
                target.putObject("service")
                        .put("namespace", operatorNamespace.namespace())
                        .put("name", properties.service())
                        .put("path", path);
            }
            configuration.withArrayProperty("webhooks").add(webhook);
        }
        return configuration;
    }
}
