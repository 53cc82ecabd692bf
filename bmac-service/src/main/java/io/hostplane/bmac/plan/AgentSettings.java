package io.hostplane.bmac.plan;

import com.fasterxml.jackson.databind.JsonNode;
import io.hostplane.api.Metadata;
import io.hostplane.api.schema.Syntax;
import io.hostplane.api.value.Host;
import io.hostplane.bmac.resource.Agent;
import io.hostplane.bmac.resource.BareMetalHost;
import io.hostplane.bmac.resource.Edit;
import io.hostplane.bmac.resource.InfraEnv;
import io.hostplane.bmac.resource.MetadataKeys;
import io.hostplane.common.status.Problem;
import io.javaoperatorsdk.operator.processing.event.ResourceID;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** What a host's annotations ask of its Agent. A value that is not valid is reported and left out. */
final class AgentSettings {
    static final String FENCING_FIELD = "fencingCredentialsSecretRef";
    static final String IGNITION_FIELD = "ignitionConfigOverrides";

    private static final String HOSTNAME_FIELD = "hostname";
    private static final String CLUSTER_FIELD = "clusterDeploymentName";
    private static final Set<String> ROLES = Set.of("master", "worker", "arbiter", "auto-assign");
    private static final int MAX_NAME_LENGTH = 253;
    private static final int MAX_KEY_LENGTH = MAX_NAME_LENGTH + 64;

    /** assisted-service manages these labels, and would restore them. */
    private static final String RESERVED_LABEL = "([^/]*\\.)?agent-install\\.openshift\\.io(/.*)?";

    private final Annotations annotations;
    private final Consumer<Problem> problems;
    private final Map<String, String> fields = new TreeMap<>();
    private final Map<String, String> agentLabels = new TreeMap<>();
    private Optional<Map<String, String>> nodeLabels = Optional.empty();
    private Optional<ResourceID> bindTo = Optional.empty();
    private boolean unbind;

    private AgentSettings(BareMetalHost host, Consumer<Problem> problems) {
        this.annotations = new Annotations(host);
        this.problems = problems;
    }

    static AgentSettings read(ObservedHost observed, Consumer<Problem> problems) {
        AgentSettings settings = new AgentSettings(observed.host(), problems);
        settings.readFields();
        settings.readLabels();
        settings.readCluster(observed.infraEnv());
        return settings;
    }

    void applyTo(Edit<Agent> agent) {
        fields.forEach(agent::set);
        agentLabels.forEach(agent::label);
        nodeLabels.ifPresent(labels -> agent.replace("nodeLabels", labels));
        if (unbind) {
            agent.clear(CLUSTER_FIELD);
        }
    }

    /** Binds the Agent to its cluster. That starts an approved Agent's installation, so call it only if every setting is valid. */
    void bind(Edit<Agent> agent) {
        bindTo.ifPresent(cluster -> agent.replace(
                CLUSTER_FIELD, Map.of("namespace", cluster.getNamespace().orElseThrow(), "name", cluster.getName())));
    }

    Optional<String> hostname() {
        return Optional.ofNullable(fields.get(HOSTNAME_FIELD)).filter(name -> !name.isEmpty());
    }

    /** The cluster that the Agent will have once these settings are applied and it is bound. */
    Optional<ResourceID> clusterOf(Agent agent) {
        return unbind ? Optional.empty() : bindTo.or(agent::cluster);
    }

    /** Whether to create a fencing Secret. A Secret that the user names takes precedence. */
    boolean wantsFencingSecret() {
        return annotations.get(MetadataKeys.FENCING_SECRET).isEmpty()
                && annotations.isOn(MetadataKeys.CREATE_FENCING_SECRET);
    }

    private void readFields() {
        word(MetadataKeys.ROLE, "role", ROLES::contains, "master, worker, arbiter or auto-assign");
        word(
                MetadataKeys.HOSTNAME,
                HOSTNAME_FIELD,
                AgentSettings::isHostname,
                "a DNS name, such as worker-0.example.com");
        word(MetadataKeys.POOL, "machineConfigPool", AgentSettings::isName, "the name of a MachineConfigPool");
        word(MetadataKeys.FENCING_SECRET, FENCING_FIELD, AgentSettings::isName, "the name of a Secret");
        json(
                MetadataKeys.INSTALLER_ARGUMENTS,
                "installerArgs",
                value -> value.isArray() && value.valueStream().allMatch(JsonNode::isTextual),
                "a JSON array of strings, such as [\"--save-partlabel\", \"data\"]");
        json(
                MetadataKeys.IGNITION,
                IGNITION_FIELD,
                JsonNode::isObject,
                "a JSON object, with each key given once and at most 100 levels");
    }

    /** Copies a lower-case value into a field. An empty annotation clears the field. */
    private void word(String annotation, String field, Predicate<String> valid, String wanted) {
        annotations.get(annotation).map(value -> value.toLowerCase(Locale.ROOT)).ifPresent(value -> {
            if (value.isEmpty() || valid.test(value)) {
                fields.put(field, value);
            } else {
                problems.accept(annotations.mustBe(annotation, wanted));
            }
        });
    }

    private void json(String annotation, String field, Predicate<JsonNode> valid, String wanted) {
        annotations.get(annotation).ifPresent(value -> {
            if (value.isEmpty() || JsonText.read(value).filter(valid).isPresent()) {
                fields.put(field, value);
            } else {
                problems.accept(annotations.invalid(annotation, "must be %s. Correct it.".formatted(wanted)));
            }
        });
    }

    private void readLabels() {
        Map<String, String> forNode = annotations.startingWith(MetadataKeys.NODE_LABEL);
        long valid = forNode.entrySet().stream()
                .filter(label -> isLabel(MetadataKeys.NODE_LABEL, label))
                .count();
        // Node labels replace the Agent's as a whole. Applying only the valid ones would remove a label because of a
        // typing error.
        nodeLabels = valid == forNode.size() ? Optional.of(forNode) : Optional.empty();

        for (Map.Entry<String, String> label :
                annotations.startingWith(MetadataKeys.AGENT_LABEL).entrySet()) {
            if (label.getKey().matches(RESERVED_LABEL)) {
                problems.accept(annotations.invalid(
                        MetadataKeys.AGENT_LABEL + label.getKey(), "names a label of assisted-service's. Remove it."));
            } else if (isLabel(MetadataKeys.AGENT_LABEL, label)) {
                agentLabels.put(label.getKey(), label.getValue());
            }
        }

        BareMetalHost host = annotations.host();
        if (host.name().matches(Syntax.LABEL_VALUE)) {
            agentLabels.put(MetadataKeys.HOST, host.name());
        } else {
            problems.accept(Problem.invalid(
                    "The name of %s does not fit into its Agent's label %s. Create the host with a name of at most 63 characters."
                            .formatted(Metadata.describe(host), MetadataKeys.HOST)));
        }
    }

    private boolean isLabel(String prefix, Map.Entry<String, String> label) {
        String annotation = prefix + label.getKey();
        if (label.getKey().length() > MAX_KEY_LENGTH || !label.getKey().matches(Syntax.LABEL_KEY)) {
            problems.accept(annotations.invalid(annotation, "does not end in a label's key. Rename it."));
            return false;
        }
        if (!label.getValue().matches(Syntax.LABEL_VALUE)) {
            problems.accept(annotations.mustBe(
                    annotation, "a label's value: at most 63 letters, digits, dashes, dots and underscores"));
            return false;
        }
        return true;
    }

    private void readCluster(Optional<InfraEnv> infraEnv) {
        Optional<InfraEnv> binding = infraEnv.filter(InfraEnv::namesCluster);
        annotations.get(MetadataKeys.CLUSTER).ifPresent(value -> {
            List<String> parts = Stream.of(value.toLowerCase(Locale.ROOT).split("/", 3))
                    .map(String::strip)
                    .toList();
            if (value.isEmpty()) {
                unbind = binding.isEmpty();
            } else if (parts.size() != 2 || !parts.stream().allMatch(AgentSettings::isName)) {
                problems.accept(annotations.mustBe(
                        MetadataKeys.CLUSTER,
                        "a ClusterDeployment's <namespace>/<name>, or empty to unbind the Agent"));
            } else if (binding.isPresent()) {
                problems.accept(annotations.invalid(
                        MetadataKeys.CLUSTER,
                        "names a cluster, and so does spec.clusterRef of %s. Remove the annotation."
                                .formatted(Metadata.describe(binding.get()))));
            } else {
                bindTo = Optional.of(new ResourceID(parts.get(1), parts.get(0)));
            }
        });
    }

    private static boolean isName(String text) {
        return text.length() <= MAX_NAME_LENGTH && text.matches(Syntax.DNS_SUBDOMAIN);
    }

    private static boolean isHostname(String text) {
        return isName(text)
                && Host.parse(text).filter(host -> host.family().isEmpty()).isPresent();
    }
}
