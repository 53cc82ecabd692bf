package io.hostplane.hostedcluster.addon.webhook;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Namespace;
import io.fabric8.kubernetes.api.model.OwnerReference;
import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.api.model.admissionregistration.v1.MutatingWebhookConfiguration;
import io.fabric8.kubernetes.api.model.admissionregistration.v1.ValidatingWebhookConfiguration;
import io.fabric8.kubernetes.api.model.rbac.ClusterRole;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.dsl.Resource;
import io.hostplane.api.Metadata;
import io.hostplane.common.ServiceIdentity;
import io.hostplane.common.apply.Applier;
import io.hostplane.common.apply.ExactDelete;
import io.hostplane.common.apply.OwnedObjects;
import io.hostplane.common.controller.FleetController;
import io.hostplane.common.leader.OperatorNamespace;
import io.hostplane.hostedcluster.fleet.FleetPasses;
import io.hostplane.hostedcluster.hypershift.takeover.HyperShiftOperator;
import io.hostplane.pki.Credential;
import io.hostplane.pki.Pki;
import io.javaoperatorsdk.operator.api.reconciler.Context;
import io.javaoperatorsdk.operator.api.reconciler.ControllerConfiguration;
import io.javaoperatorsdk.operator.api.reconciler.EventSourceContext;
import io.javaoperatorsdk.operator.api.reconciler.Reconciler;
import io.javaoperatorsdk.operator.api.reconciler.UpdateControl;
import io.javaoperatorsdk.operator.processing.event.source.EventSource;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;

/** Registers the webhooks that are on, with their certificates, and removes those that are off. With both off it watches nothing. */
@Component
@FleetController
@ControllerConfiguration(name = "webhooks")
final class WebhookReconciler implements Reconciler<Namespace> {
    private static final Logger LOG = LoggerFactory.getLogger(WebhookReconciler.class);

    private final FleetPasses passes;
    private final WebhookProperties properties;
    private final OperatorNamespace operatorNamespace;
    private final Pki pki;
    private final ServiceIdentity identity;

    WebhookReconciler(
            FleetPasses passes,
            WebhookProperties properties,
            OperatorNamespace operatorNamespace,
            Pki pki,
            ServiceIdentity identity) {
        this.passes = passes;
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
    public UpdateControl<Namespace> reconcile(Namespace namespace, Context<Namespace> context) {
        return passes.run(context, pass -> {
            KubernetesClient client = context.getClient();
            if (!properties.defaulting()) {
                pass.step(() -> remove(
                        client,
                        client.resources(MutatingWebhookConfiguration.class).withName(Registrations.NAME)));
            }
            if (!properties.validating()) {
                pass.step(() -> remove(
                        client,
                        client.resources(ValidatingWebhookConfiguration.class).withName(Registrations.NAME)));
            }
            if (properties.isOn()) {
                keep(context, pass);
            } else {
                Stream.of(OwnCertificates.SERVING, OwnCertificates.AUTHORITY)
                        .forEach(name -> remove(
                                client,
                                client.secrets()
                                        .inNamespace(operatorNamespace.namespace())
                                        .withName(name)));
            }
        });
    }

    private void keep(Context<Namespace> context, FleetPasses.Pass pass) {
        Optional<GivenCertificate> given = GivenCertificate.of(properties);
        if (given.isPresent()) {
            register(context, given.get().authorities());
            pass.againAt(pass.now().plus(GivenCertificate.INTERVAL));
            return;
        }
        OwnCertificates certificates =
                new OwnCertificates(new Applier(context), pki, operatorNamespace.namespace(), pass.now());
        Credential authority = certificates.authority();
        // The first certificate comes before the registration, and a later one after the API server trusts its CA.
        if (!certificates.hasServing()) {
            certificates.keepServing(properties.host(operatorNamespace), authority);
        }
        register(context, Optional.of(authority.bundlePem()));
        pass.againAt(certificates.keepServing(properties.host(operatorNamespace), authority));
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

    /** HyperShift's too: with its operator gone, it would refuse every change. */
    private static void remove(KubernetesClient client, Resource<? extends HasMetadata> resource) {
        Optional.ofNullable(resource.get()).ifPresent(found -> {
            ExactDelete.send(client, found);
            LOG.info("Deleted {}, since that webhook is off", Metadata.describe(found));
        });
    }
}
