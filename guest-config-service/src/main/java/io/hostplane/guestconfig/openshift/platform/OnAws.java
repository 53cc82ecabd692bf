package io.hostplane.guestconfig.openshift.platform;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.hostplane.common.remote.Json;
import io.hostplane.common.status.Problem;
import io.hostplane.guestconfig.openshift.inputs.GuestInputs;
import io.hostplane.guestconfig.openshift.inputs.JsonFields;
import io.hostplane.guestconfig.plan.Bundle;
import io.hostplane.guestconfig.plan.Plan;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** The guest's operators assume roles with their service-account tokens. */
record OnAws(GuestInputs inputs) implements GuestPlatform {
    private static final Pattern WORD = Pattern.compile("\\p{Graph}+");

    @Override
    public String type() {
        return "AWS";
    }

    @Override
    public boolean isPrivate() {
        return setting("endpointAccess").endsWith("Private");
    }

    @Override
    public void adaptInfrastructure(ObjectNode spec, ObjectNode platformStatus) {
        spec.withObject("/platformSpec/aws");
        JsonFields.put(platformStatus, "/aws/region", setting("region"));
        // The guest's operators refuse the tags that Kubernetes reserves.
        JsonFields.put(
                platformStatus,
                "/aws/resourceTags",
                inputs.spec("/platform/aws/resourceTags")
                        .valueStream()
                        .filter(tag -> !tag.path("key").asText().startsWith("kubernetes.io"))
                        .map(tag -> Json.object()
                                .put("key", tag.path("key").asText())
                                .put("value", tag.path("value").asText()))
                        .toList());
    }

    @Override
    public void adaptDns(ObjectNode spec) {
        String role = setting("sharedVPC/rolesRef/ingressARN");
        if (!role.isEmpty()) {
            spec.putObject("platform").put("type", type()).putObject("aws").put("privateZoneIAMRole", role);
        }
    }

    @Override
    public ObjectNode installPlatform() {
        return JsonFields.of("/aws/region", setting("region"));
    }

    @Override
    public ObjectNode routerPublishing(String scope) {
        ObjectNode publishing =
                GuestPlatform.super.routerPublishing(setting("endpointAccess").equals("Private") ? "Internal" : scope);
        if (inputs.text("/configuration/ingress/loadBalancer/platform/aws/type").equals("NLB")) {
            publishing
                    .withObject("/loadBalancer/providerParameters")
                    .put("type", type())
                    .putObject("aws")
                    .put("type", "NLB");
        }
        return publishing;
    }

    @Override
    public List<ObjectNode> credentials(Client client) {
        return switch (client) {
            case INGRESS -> List.of(client.secret("cloud-credentials", profile("ingressARN")));
            case REGISTRY -> List.of(client.secret("installer-cloud-credentials", profile("imageRegistryARN")));
            case STORAGE -> List.of(client.secret("ebs-cloud-credentials", profile("storageARN")));
            case NETWORK -> List.of();
        };
    }

    @Override
    public List<String> csiDrivers() {
        return List.of("ebs.csi.aws.com");
    }

    @Override
    public void plan(Plan plan) {
        Bundle webhook = Bundle.load(OnAws.class, "aws-pod-identity");
        JsonFields.put(
                webhook.get("MutatingWebhookConfiguration"),
                "/webhooks/0/clientConfig/caBundle",
                inputs.rootAuthority());
        plan.apply(webhook);
    }

    private Map<String, String> profile(String role) {
        return Map.of(
                "credentials",
                String.join(
                        "\n",
                        "[default]",
                        "role_arn = " + word("rolesRef/" + role),
                        "web_identity_token_file = " + TOKEN_FILE,
                        "sts_regional_endpoints = regional",
                        "region = " + word("region"),
                        ""));
    }

    /** The file's format has no quoting, so a line break would start another setting. */
    private String word(String field) {
        String value = setting(field).strip();
        if (!WORD.matcher(value).matches()) {
            throw Problem.invalid(
                    "spec.platform.aws.%s is empty, or holds white space or a character outside ASCII. Set it to the value alone."
                            .formatted(field.replace('/', '.')));
        }
        return value;
    }

    private String setting(String field) {
        return inputs.text("/platform/aws/" + field);
    }
}
