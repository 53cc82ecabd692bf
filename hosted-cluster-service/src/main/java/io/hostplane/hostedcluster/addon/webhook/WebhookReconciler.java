package io.hostplane.hostedcluster.addon.webhook;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Namespace;
import io.fabric8.kubernetes.api.model.OwnerReference;
import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.api.model.admissionregistration.v1.MutatingWebhookConfiguration;
import io.fabric8.kubernetes.api.model.admissionregistration.v1.ValidatingWebhookConfiguration;
import io.fabric8.kubernetes.api.model.rbac.ClusterRole;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.hostplane.api.Metadata;
import io.hostplane.common.ServiceIdentity;
import io.hostplane.common.apply.Applier;
import io.hostplane.common.apply.ExactDelete;
import io.hostplane.common.apply.OwnedObjects;
import io.hostplane.common.leader.OperatorNamespace;
import io.hostplane.common.reconcile.Reconciliation;
import io.hostplane.common.reconcile.ServiceEvents;
import io.hostplane.common.reconcile.SingletonReconciler;
import io.hostplane.common.reconcile.Step;
import io.hostplane.hostedcluster.hypershift.takeover.HyperShiftOperator;
import io.hostplane.pki.Credential;
import io.hostplane.pki.Pki;
import io.javaoperatorsdk.operator.api.reconciler.Context;
import io.javaoperatorsdk.operator.api.reconciler.ControllerConfiguration;
import io.javaoperatorsdk.operator.api.reconciler.EventSourceContext;
import io.javaoperatorsdk.operator.processing.event.source.EventSource;
import java.time.Clock;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;

/** Registers the webhooks that are on, with their certificates, and removes those that are off. With both off it watches nothing. */
@Component
@ControllerConfiguration(name = "webhooks")
final class WebhookReconciler extends SingletonReconciler {
    private static final Logger LOG = LoggerFactory.getLogger(WebhookReconciler.class);

    private final WebhookProperties properties;
    private final OperatorNamespace operatorNamespace;
    private final Pki pki;
    private final ServiceIdentity identity;

    WebhookReconciler(
            ServiceEvents events,
            Clock clock,
            WebhookProperties properties,
            OperatorNamespace operatorNamespace,
            Pki pki,
            ServiceIdentity identity) {
        super(events, clock);
        this.properties = properties;
        this.operatorNamespace = operatorNamespace;
        this.pki = pki;
        this.identity = identity;
    }

    @Override
    public List<EventSource<?, Namespace>> prepareEventSources(EventSourceContext<Namespace> context) {
        return properties.isOn()
                ? List.of(new OwnedObjects<>(
                                context,
                                List.of(
                                        Secret.class,
                                        MutatingWebhookConfiguration.class,
                                        ValidatingWebhookConfiguration.class))
                        .succeeding(HyperShiftOperator.FIELDS))
                : List.of();
    }

    @Override
    protected List<Step> steps(Reconciliation<Namespace> reconciliation) {
        KubernetesClient client = reconciliation.client();
        return List.of(
                Step.run("remove the defaulting webhook", () -> unregister(client, MutatingWebhookConfiguration.class))
                        .onlyIf(() -> !properties.defaulting())
                        .failsAlone(),
                Step.run(
                                "remove the validating webhook",
                                () -> unregister(client, ValidatingWebhookConfiguration.class))
                        .onlyIf(() -> !properties.validating())
                        .failsAlone(),
                properties.isOn()
                        ? Step.run("register the webhooks", () -> registerWithCertificates(reconciliation))
                        : Step.run("remove the certificates", () -> removeCertificates(client)));
    }

    private void registerWithCertificates(Reconciliation<Namespace> reconciliation) {
        Context<Namespace> context = reconciliation.context();
        Optional<GivenCertificate> given = GivenCertificate.of(properties);
        if (given.isPresent()) {
            register(context, given.get().authorities());
            reconciliation.requeueAfter(GivenCertificate.INTERVAL);
            return;
        }
        OwnCertificates certificates =
                new OwnCertificates(reconciliation.applier(), pki, operatorNamespace.namespace(), reconciliation.now());
        Credential authority = certificates.authority();
        // The first certificate comes before the registration, and a later one after the API server trusts its CA.
        if (!certificates.hasServing()) {
            certificates.ensureServing(properties.host(operatorNamespace), authority);
        }
        register(context, Optional.of(authority.bundlePem()));
        reconciliation.requeueAt(certificates.ensureServing(properties.host(operatorNamespace), authority));
    }

    private void register(Context<Namespace> context, Optional<String> authorities) {
        List<OwnerReference> owners = Stream.ofNullable(context.getClient()
                        .resources(ClusterRole.class)
                        .withName(identity.name())
                        .get())
                .map(role -> new OwnerReference(
                        role.getApiVersion(),
                        null,
                        null,
                        role.getKind(),
                        identity.name(),
                        role.getMetadata().getUid()))
                .toList();
        Registrations registrations = new Registrations(properties, operatorNamespace, authorities, owners);
        Applier applier = new Applier(context);
        if (properties.defaulting()) {
            applier.createOrUpdate(registrations.defaulting());
        }
        if (properties.validating()) {
            applier.createOrUpdate(registrations.validating());
        }
    }

    private void removeCertificates(KubernetesClient client) {
        for (String name : List.of(OwnCertificates.SERVING, OwnCertificates.AUTHORITY)) {
            delete(
                    client,
                    client.secrets()
                            .inNamespace(operatorNamespace.namespace())
                            .withName(name)
                            .get());
        }
    }

    /** This deletes HyperShift's registration too, which would refuse every change now that its operator is gone. */
    private static void unregister(KubernetesClient client, Class<? extends HasMetadata> kind) {
        delete(client, client.resources(kind).withName(Registrations.NAME).get());
    }

    private static void delete(KubernetesClient client, @Nullable HasMetadata found) {
        if (found != null) {
            ExactDelete.send(client, found);
            LOG.info("Deleted {}, since that webhook is off", Metadata.describe(found));
        }
    }
}
