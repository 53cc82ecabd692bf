package io.hostplane.ignition.token;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabric8.kubernetes.api.model.Secret;
import io.hostplane.api.Metadata;
import io.hostplane.api.contract.BootNames;
import io.hostplane.common.apply.MergePatch;
import io.hostplane.common.reconcile.OnConflict;
import io.hostplane.common.reconcile.Reconciliation;
import io.hostplane.common.reconcile.Step;
import io.hostplane.common.reconcile.StepReconciler;
import io.hostplane.common.sdk.PrimaryCache;
import io.hostplane.ignition.IgnitionProperties;
import io.javaoperatorsdk.operator.api.config.informer.Informer;
import io.javaoperatorsdk.operator.api.reconciler.ControllerConfiguration;
import io.javaoperatorsdk.operator.api.reconciler.EventSourceContext;
import io.javaoperatorsdk.operator.processing.event.source.EventSource;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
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
final class TokenReconciler extends StepReconciler<Secret> {
    private static final Logger LOG = LoggerFactory.getLogger(TokenReconciler.class);
    private static final Duration WHILE_SYNCING = Duration.ofMillis(500);
    private static final Duration LONGEST_WAIT = Duration.ofHours(1);
    private static final int MAX_MESSAGE_LENGTH = 4096;

    private final BootObjects objects;
    private final PayloadCache payloads;
    private final Duration interval;
    private final Counter rotations;

    TokenReconciler(
            BootObjects objects,
            PayloadCache payloads,
            IgnitionProperties properties,
            Clock clock,
            MeterRegistry meters) {
        super(clock);
        this.objects = objects;
        this.payloads = payloads;
        this.interval = properties.tokenRotation();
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
    protected List<Step> steps(Reconciliation<Secret> reconciliation) {
        Secret secret = reconciliation.resource();
        if (!objects.isSynced()) {
            reconciliation.requeueAfter(WHILE_SYNCING);
            return List.of();
        }
        if (secret.isMarkedForDeletion()
                || objects.cluster(secret.getMetadata().getNamespace()).isEmpty()) {
            return List.of();
        }
        requeueJustAfter(reconciliation, reconciliation.now().plus(LONGEST_WAIT));
        Optional<TokenSecret> token = objects.tokenSecret(secret);
        return token.isPresent()
                ? List.of(
                        Step.run("rotate the token and report its payload", () -> update(reconciliation, token.get())))
                : List.of(Step.run("delete the grant if it has expired", () -> expireGrant(reconciliation)));
    }

    @Override
    protected OnConflict onConflict() {
        return OnConflict.AWAIT_EVENT;
    }

    private void update(Reconciliation<Secret> reconciliation, TokenSecret token) {
        Instant now = reconciliation.now();
        if (token.isExpired(now)) {
            return;
        }
        Secret secret = token.secret();
        Optional<Instant> rotation = token.nextRotation(interval, now);
        boolean rotating = rotation.isPresent() && !now.isBefore(rotation.get());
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
            PrimaryCache.update(
                    reconciliation.context(), MergePatch.sendIfUnchanged(reconciliation.client(), secret, patch));
        }
        if (rotating) {
            rotations.increment();
            LOG.info("Rotated the token in {}", token);
        }
        rotation.ifPresent(due -> requeueJustAfter(reconciliation, rotating ? now.plus(interval) : due));
        outcome.flatMap(PayloadCache.Outcome::holdsUntil).ifPresent(due -> requeueJustAfter(reconciliation, due));
    }

    private static void set(ObjectNode patch, Secret secret, String entry, String text) {
        String encoded = Base64.getEncoder().encodeToString(text.getBytes(UTF_8));
        if (!encoded.equals(secret.getData().get(entry))) {
            patch.withObject("/data").put(entry, encoded);
        }
    }

    private static void expireGrant(Reconciliation<Secret> reconciliation) {
        Secret secret = reconciliation.resource();
        Optional<Instant> expiry = BootObjects.grantExpiry(secret);
        if (expiry.isEmpty()) {
            return;
        }
        if (reconciliation.now().isBefore(expiry.get())) {
            requeueJustAfter(reconciliation, expiry.get());
            return;
        }
        reconciliation
                .client()
                .resource(secret)
                .lockResourceVersion(secret.getMetadata().getResourceVersion())
                .delete();
        LOG.info("Deleted {}, which has expired", Metadata.describe(secret));
    }

    /** The SDK rounds a delay down to milliseconds, and the time must have passed when the next reconciliation looks. */
    private static void requeueJustAfter(Reconciliation<Secret> reconciliation, Instant time) {
        Instant latest = reconciliation.now().plus(LONGEST_WAIT);
        reconciliation.requeueAfter(Duration.between(reconciliation.now(), time.isBefore(latest) ? time : latest)
                .plusMillis(1));
    }
}
