package io.hostplane.ignition.token;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.hostplane.api.Metadata;
import io.hostplane.api.contract.BootNames;
import io.hostplane.common.apply.MergePatch;
import io.hostplane.ignition.IgnitionProperties;
import io.javaoperatorsdk.operator.api.config.informer.Informer;
import io.javaoperatorsdk.operator.api.reconciler.Context;
import io.javaoperatorsdk.operator.api.reconciler.ControllerConfiguration;
import io.javaoperatorsdk.operator.api.reconciler.EventSourceContext;
import io.javaoperatorsdk.operator.api.reconciler.Reconciler;
import io.javaoperatorsdk.operator.api.reconciler.UpdateControl;
import io.javaoperatorsdk.operator.processing.event.ResourceID;
import io.javaoperatorsdk.operator.processing.event.source.EventSource;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import java.net.HttpURLConnection;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;

/** Rotates tokens, says in their Secrets whether the payload is built, and deletes expired grants. */
@Component
@ControllerConfiguration(
        name = "ignition-tokens",
        generationAwareEventProcessing = false,
        informer = @Informer(labelSelector = BootNames.LABEL + " in (" + BootNames.TOKEN + "," + BootNames.GRANT + ")"))
final class TokenReconciler implements Reconciler<Secret> {
    private static final Logger LOG = LoggerFactory.getLogger(TokenReconciler.class);
    private static final Duration WHILE_SYNCING = Duration.ofMillis(500);
    private static final Duration LONGEST_WAIT = Duration.ofHours(1);
    private static final int MAX_MESSAGE_LENGTH = 4096;

    private final BootObjects objects;
    private final PayloadCache payloads;
    private final Duration interval;
    private final Clock clock;
    private final Counter rotations;

    TokenReconciler(
            BootObjects objects,
            PayloadCache payloads,
            IgnitionProperties properties,
            Clock clock,
            MeterRegistry meters) {
        this.objects = objects;
        this.payloads = payloads;
        this.interval = properties.tokenRotation();
        this.clock = clock;
        this.rotations = Counter.builder("ign.server.token.rotation")
                .description("The tokens that were replaced")
                .register(meters);
    }

    @Override
    public List<EventSource<?, Secret>> prepareEventSources(EventSourceContext<Secret> context) {
        return List.of(payloads.changes()
                .asEventSource(namespace ->
                        objects.secrets(namespace).filter(secret -> !BootObjects.is(BootNames.BOOTSTRAP, secret))));
    }

    @Override
    public UpdateControl<Secret> reconcile(Secret secret, Context<Secret> context) {
        UpdateControl<Secret> control = UpdateControl.noUpdate();
        if (!objects.isSynced()) {
            return control.rescheduleAfter(WHILE_SYNCING);
        }
        if (secret.isMarkedForDeletion()
                || objects.cluster(secret.getMetadata().getNamespace()).isEmpty()) {
            return control;
        }
        Instant now = clock.instant();
        try {
            Instant next = objects.tokenSecret(secret)
                    .map(token -> keep(context, token, now))
                    .orElseGet(() -> expireGrant(context, now));
            return control.rescheduleAfter(Duration.between(now, Collections.min(List.of(next, now.plus(LONGEST_WAIT))))
                    .plusMillis(1));
        } catch (KubernetesClientException e) {
            if (e.getCode() != HttpURLConnection.HTTP_CONFLICT && e.getCode() != HttpURLConnection.HTTP_NOT_FOUND) {
                throw e;
            }
            // Another has changed the Secret, which brings the next pass.
            return control;
        }
    }

    /** Returns when the next pass is due. */
    private Instant keep(Context<Secret> context, TokenSecret token, Instant now) {
        if (token.isExpired(now)) {
            return Instant.MAX;
        }
        Secret secret = token.secret();
        Instant rotation = token.nextRotation(interval, now).orElse(Instant.MAX);
        boolean rotating = !now.isBefore(rotation);
        Optional<PayloadCache.Outcome> outcome = payloads.outcome(token, now);

        ObjectNode patch = JsonNodeFactory.instance.objectNode();
        if (rotating) {
            patch.withObject("/metadata/annotations").put(BootNames.TOKEN_GENERATED, now.toString());
            patch.withObject("/data")
                    .put(BootNames.OLD_TOKEN_KEY, secret.getData().get(BootNames.TOKEN_KEY));
            set(patch, secret, BootNames.TOKEN_KEY, UUID.randomUUID().toString());
        }
        outcome.ifPresent(known -> {
            set(patch, secret, BootNames.REASON_KEY, known.reason());
            set(
                    patch,
                    secret,
                    BootNames.MESSAGE_KEY,
                    known.message().substring(0, Math.min(known.message().length(), MAX_MESSAGE_LENGTH)));
        });
        if (!patch.isEmpty()) {
            // A second rotation from a stale copy would end a token that is in use.
            patch.withObject("/metadata")
                    .put("resourceVersion", secret.getMetadata().getResourceVersion());
            context.eventSourceRetriever()
                    .getControllerEventSource()
                    .handleRecentResourceUpdate(
                            ResourceID.fromResource(secret),
                            MergePatch.send(context.getClient(), secret, patch),
                            secret);
        }
        if (rotating) {
            rotations.increment();
            LOG.info("Rotated the token in {}", token);
        }
        return Collections.min(List.of(
                rotating ? now.plus(interval) : rotation,
                outcome.map(PayloadCache.Outcome::holdsUntil).orElse(Instant.MAX)));
    }

    private static void set(ObjectNode patch, Secret secret, String entry, String text) {
        String encoded = Base64.getEncoder().encodeToString(text.getBytes(UTF_8));
        if (!encoded.equals(secret.getData().get(entry))) {
            patch.withObject("/data").put(entry, encoded);
        }
    }

    /** Returns when the next pass is due. */
    private static Instant expireGrant(Context<Secret> context, Instant now) {
        Secret secret = context.getPrimaryResource();
        Instant expiry = BootObjects.grantExpiry(secret).orElse(Instant.MAX);
        if (now.isBefore(expiry)) {
            return expiry;
        }
        context.getClient()
                .resource(secret)
                .lockResourceVersion(secret.getMetadata().getResourceVersion())
                .delete();
        LOG.info("Deleted {}, which has expired", Metadata.describe(secret));
        return Instant.MAX;
    }
}
