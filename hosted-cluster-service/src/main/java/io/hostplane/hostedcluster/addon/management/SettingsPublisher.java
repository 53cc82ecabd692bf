package io.hostplane.hostedcluster.addon.management;

import static java.util.stream.Collectors.toCollection;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.Namespace;
import io.fabric8.kubernetes.api.model.Secret;
import io.hostplane.api.Metadata;
import io.hostplane.common.apply.OwnedObjects;
import io.hostplane.common.cache.Watched;
import io.hostplane.common.client.ApiDiscovery;
import io.hostplane.common.management.ManagementSettings;
import io.hostplane.common.reconcile.Reconciliation;
import io.hostplane.common.reconcile.ServiceEvents;
import io.hostplane.common.reconcile.SingletonReconciler;
import io.hostplane.common.reconcile.Step;
import io.hostplane.common.reference.ReferencedObjects;
import io.hostplane.common.release.Egress;
import io.hostplane.common.status.Problem;
import io.hostplane.common.status.Problems;
import io.hostplane.hostedcluster.resource.ExternalResource;
import io.hostplane.pki.InvalidPemException;
import io.hostplane.pki.Pem;
import io.javaoperatorsdk.operator.api.reconciler.Context;
import io.javaoperatorsdk.operator.api.reconciler.ControllerConfiguration;
import io.javaoperatorsdk.operator.api.reconciler.EventSourceContext;
import io.javaoperatorsdk.operator.processing.event.ResourceID;
import io.javaoperatorsdk.operator.processing.event.source.EventSource;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/** Publishes the {@link ManagementSettings} in a Secret, which is deleted if they are empty or switched off. */
@Component
@ControllerConfiguration(name = "management-settings")
final class SettingsPublisher extends SingletonReconciler {
    private static final String CONFIG_NAMESPACE = "openshift-config";
    private static final String NAME_SYNTAX = "[\\w.*:/@\\[\\]-]+";

    private final ApiDiscovery discovery;
    private final ManagementProperties properties;

    SettingsPublisher(ServiceEvents events, Clock clock, ApiDiscovery discovery, ManagementProperties properties) {
        super(events, clock);
        this.discovery = discovery;
        this.properties = properties;
    }

    @Override
    public List<EventSource<?, Namespace>> prepareEventSources(EventSourceContext<Namespace> context) {
        List<EventSource<?, Namespace>> sources = Stream.of(
                        Config.Proxy.class, Config.Image.class, Config.MirrorSet.class, Config.SourcePolicy.class)
                .filter(kind -> properties.followSettings() && discovery.serves(kind))
                .map(kind -> watch(context, kind))
                .collect(toCollection(ArrayList::new));
        if (!sources.isEmpty()) {
            sources.add(new ReferencedObjects<>(context, ConfigMap.class));
        }
        sources.add(new OwnedObjects<>(context, List.of(Secret.class)));
        return sources;
    }

    @Override
    protected List<Step> steps(Reconciliation<Namespace> reconciliation) {
        return List.of(
                Step.run("publish the settings", () -> publish(reconciliation)),
                Step.run("prune", () -> reconciliation.applier().prune()));
    }

    private static void publish(Reconciliation<Namespace> reconciliation) {
        Context<Namespace> context = reconciliation.context();
        JsonNode proxy = Watched.get(context, Config.Proxy.class, Config.SINGLETON)
                .map(ExternalResource::status)
                .orElse(MissingNode.getInstance());
        // An invalid proxy URL leaves the last settings in place. An invalid CA is only left out.
        ManagementSettings settings = new ManagementSettings(
                proxyUrl(proxy, "httpProxy"),
                proxyUrl(proxy, "httpsProxy"),
                proxy.path("noProxy").asText("").strip(),
                mirrors(context),
                authorities(context, Config.Proxy.class, "/trustedCA/name", reconciliation.problems())
                        + authorities(
                                context, Config.Image.class, "/additionalTrustedCA/name", reconciliation.problems()));
        if (!settings.equals(ManagementSettings.NONE)) {
            reconciliation
                    .applier()
                    .createOrUpdate(settings.toSecret(
                            reconciliation.resource().getMetadata().getName()));
        }
    }

    private static <T extends ExternalResource> EventSource<?, Namespace> watch(
            EventSourceContext<Namespace> context, Class<T> kind) {
        return new Watched<>(context, kind, context.getClient().resources(kind));
    }

    private static String proxyUrl(JsonNode status, String field) {
        String url = status.path(field).asText("").strip();
        if (!url.isEmpty() && !Egress.isProxy(url)) {
            throw Problem.invalid(
                    "status.%s of Proxy cluster is not of the form http[s]://[user:password@]host:port. Correct its spec."
                            .formatted(field));
        }
        return url;
    }

    private static List<String> mirrors(Context<Namespace> context) {
        return Stream.concat(
                        Watched.all(context, Config.MirrorSet.class).stream()
                                .map(set -> set.spec().path("imageDigestMirrors")),
                        Watched.all(context, Config.SourcePolicy.class).stream()
                                .map(policy -> policy.spec().path("repositoryDigestMirrors")))
                .flatMap(JsonNode::valueStream)
                .flatMap(entry -> entry.path("mirrors")
                        .valueStream()
                        .map(mirror -> entry.path("source").asText() + "=" + mirror.asText()))
                .filter(pair -> pair.matches(NAME_SYNTAX + "=" + NAME_SYNTAX))
                .distinct()
                .toList();
    }

    /** The certificates in every entry of the ConfigMap that a field names. */
    private static String authorities(
            Context<Namespace> context, Class<? extends ExternalResource> kind, String field, Problems problems) {
        Optional<? extends ExternalResource> source = Watched.get(context, kind, Config.SINGLETON);
        String name = source.map(found -> found.spec().at(field).asText("")).orElse("");
        StringBuilder pem = new StringBuilder();
        if (name.isEmpty()) {
            return "";
        }
        problems.run(() -> {
            ConfigMap bundle = ReferencedObjects.find(
                            context, ConfigMap.class, field, new ResourceID(name, CONFIG_NAMESPACE))
                    .orElseThrow(() -> Problem.invalid("ConfigMap %s/%s does not exist, and %s names it. Create it."
                            .formatted(CONFIG_NAMESPACE, name, Metadata.describe(source.orElseThrow()))));
            new TreeMap<>(bundle.getData())
                    .forEach((entry, text) -> problems.run(() -> {
                        try {
                            Pem.readCertificates(text).forEach(certificate -> pem.append(Pem.write(certificate)));
                        } catch (InvalidPemException e) {
                            throw Problem.invalid("The entry '%s' of %s %s. Store CA certificates there, in PEM."
                                    .formatted(entry, Metadata.describe(bundle), e.getMessage()));
                        }
                    }));
        });
        return pem.toString();
    }
}
