package io.hostplane.hostedcluster.nodepool.boot;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toMap;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabric8.kubernetes.api.model.ObjectMetaBuilder;
import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.api.model.SecretBuilder;
import io.hostplane.api.Metadata;
import io.hostplane.api.Reasons;
import io.hostplane.api.contract.BootNames;
import io.hostplane.api.contract.IgnitionEndpoint;
import io.hostplane.api.contract.UserData;
import io.hostplane.api.contract.WorkerConfig;
import io.hostplane.common.apply.Applier;
import io.hostplane.common.apply.MergePatch;
import io.hostplane.common.apply.Secrets;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;

/** A pool's token and user-data Secrets, a pair for each hash. The Ignition server rotates the tokens. */
public final class BootSecrets {
    /** How long a token outlives the last machine that could be made with it. */
    private static final Duration OVERLAP = Duration.ofHours(2);

    private static final String RESTORED = Metadata.GROUP + "/restored-from-backup";

    private final PoolInput input;
    private final Map<String, String> tokenLabels;

    private final Applier applier;
    private final Instant now;

    public BootSecrets(PoolInput input, Map<String, String> tokenLabels, Applier applier, Instant now) {
        this.input = input;
        this.tokenLabels = tokenLabels;

        this.applier = applier;
        this.now = now;
    }

    /** The token Secret of the last good configuration. */
    public Optional<Secret> token(Optional<BootConfig> boot) {
        Map<String, Secret> tokens = tokens();
        return boot.map(it -> tokens.get(it.hash()))
                .or(() -> tokens.values().stream()
                        .filter(token -> expiry(token).isEmpty())
                        .max(Comparator.comparing(
                                token -> requireNonNullElse(token.getMetadata().getCreationTimestamp(), ""))));
    }

    /** Creates or updates the token Secret of this configuration. Existing tokens are not changed. */
    public void applyToken(BootConfig boot) {
        Secret live = applier.createOrAdopt(newToken(boot));
        ObjectNode changes = JsonNodeFactory.instance.objectNode();
        boot.entries().forEach((entry, value) -> {
            if (boot.followed().contains(entry)
                    ? !value.equals(live.getData().getOrDefault(entry, ""))
                    : !live.getData().containsKey(entry) && !value.isEmpty()) {
                changes.withObject("/data").put(entry, value);
            }
        });
        if (!live.getData().containsKey(BootNames.TOKEN_KEY)) {
            changes.withObject("/data").put(BootNames.TOKEN_KEY, randomToken());
        }
        if (expiry(live).isPresent()) {
            changes.withObject("/metadata/annotations").putNull(BootNames.TOKEN_EXPIRES);
        }
        // A restored cluster's machines booted before the backup, and auto-repair waits for this annotation.
        if (Metadata.annotation(input.cluster(), RESTORED).isPresent()
                && Metadata.annotation(live, BootNames.REACHED).isEmpty()) {
            changes.withObject("/metadata/annotations").put(BootNames.REACHED, "True");
        }
        if (!changes.isEmpty()) {
            applier.patch(live, changes);
        }
    }

    /** Writes each configuration's current token into its user data, so that a machine of an old configuration can still boot. */
    public void applyUserData(IgnitionEndpoint endpoint, Optional<BootConfig> boot) {
        tokens().forEach((hash, token) -> {
            Optional<WorkerConfig.Proxy> proxy = boot.filter(it -> it.hash().equals(hash))
                    .map(BootConfig::proxy)
                    .or(() -> userData(hash).flatMap(BootSecrets::proxyOf));
            proxy.flatMap(known -> Secrets.text(token, BootNames.TOKEN_KEY)
                            .map(value -> new UserData(endpoint, value, Metadata.key(input.pool()), hash, known)))
                    .ifPresent(data -> applier.createOrUpdate(userData(data)));
        });
    }

    /**
     * Sets an expiry on the tokens of earlier configurations, and deletes the expired ones. Returns the next expiry.
     *
     * @param current the current hash; empty while the configuration is invalid, so that the last valid one stays
     * @param bootable the user data that a machine is booting from, or may yet be made from
     * @param held the user data that any machine names. Some providers read it to delete the machine.
     */
    public Optional<Instant> retire(Optional<String> current, Set<String> bootable, Set<String> held) {
        List<Instant> expiries = new ArrayList<>();
        Set<String> wanted = new HashSet<>(held);
        wanted.addAll(bootable);
        tokens().forEach((hash, token) -> {
            String userData = BootNames.userDataSecret(input.name(), hash);
            Optional<Instant> known = expiry(token);
            Optional<Instant> due = known;
            if (current.equals(Optional.of(hash)) || bootable.contains(userData)) {
                due = Optional.empty();
            } else if (known.isEmpty() && current.isPresent()) {
                due = Optional.of(now.plus(OVERLAP).truncatedTo(ChronoUnit.SECONDS));
            }
            if (due.filter(time -> !time.isAfter(now)).isPresent()) {
                applier.delete(token);
                return;
            }
            if (!due.equals(known)) {
                applier.patch(
                        token,
                        MergePatch.annotation(
                                BootNames.TOKEN_EXPIRES,
                                due.map(Instant::toString).orElse(null)));
            }
            due.ifPresent(expiries::add);
            wanted.add(userData);
        });
        applier.owned(Secret.class, input.namespace()).stream()
                .filter(secret -> secret.getMetadata().getName().startsWith(BootNames.userDataSecret(input.name(), ""))
                        && !wanted.contains(secret.getMetadata().getName()))
                .forEach(applier::delete);
        return expiries.stream().min(Comparator.naturalOrder());
    }

    /** Returns whether the Ignition server has built the payload. A dry run assumes that it will. */
    public boolean hasPayload(String hash) {
        return applier.draft().isPresent()
                || Optional.ofNullable(tokens().get(hash))
                        .flatMap(token -> Secrets.text(token, BootNames.REASON_KEY))
                        .equals(Optional.of(Reasons.AS_EXPECTED));
    }

    public Optional<Secret> userData(String hash) {
        return applier.cached(Secret.class, input.namespace(), BootNames.userDataSecret(input.name(), hash));
    }

    /** Returns the token Secrets by their hashes. */
    private Map<String, Secret> tokens() {
        String prefix = BootNames.tokenSecret(input.name(), "");
        return applier.owned(Secret.class, input.namespace()).stream()
                .filter(secret -> secret.getMetadata().getName().startsWith(prefix))
                .collect(toMap(secret -> secret.getMetadata().getName().substring(prefix.length()), secret -> secret));
    }

    private Secret newToken(BootConfig boot) {
        ObjectMetaBuilder metadata = input.metadata(BootNames.tokenSecret(input.name(), boot.hash()))
                .addToAnnotations(BootNames.IGNITION_CONFIG, "true")
                .addToAnnotations(BootNames.TOKEN_GENERATED, now.toString())
                .addToAnnotations(
                        Metadata.GROUP + "/node-pool-upgrade-type", input.isInPlace() ? "InPlace" : "Replace");
        tokenLabels.forEach(metadata::addToLabels);
        return secret(metadata)
                .addToData(boot.entries())
                .addToData(BootNames.TOKEN_KEY, randomToken())
                .build();
    }

    private Secret userData(UserData data) {
        // Encoded twice, as HyperShift writes it. With the entry "format", AWS's provider would ask for a bucket.
        return secret(input.metadata(BootNames.userDataSecret(input.name(), data.hash())))
                .addToData(BootNames.USER_DATA_KEY, encode(data.ignition()))
                .addToData("disableTemplating", encode(encode("true")))
                .build();
    }

    private static SecretBuilder secret(ObjectMetaBuilder metadata) {
        return new SecretBuilder()
                .withMetadata(metadata.build())
                .withType("Opaque")
                .withImmutable(false);
    }

    private static Optional<WorkerConfig.Proxy> proxyOf(Secret userData) {
        try {
            return Secrets.text(userData, BootNames.USER_DATA_KEY)
                    .map(UserData::read)
                    .map(UserData::proxy);
        } catch (IllegalArgumentException e) {
            return Optional.empty();
        }
    }

    private static Optional<Instant> expiry(Secret token) {
        return BootNames.time(token, BootNames.TOKEN_EXPIRES);
    }

    private static String randomToken() {
        return encode(UUID.randomUUID().toString());
    }

    private static String encode(String text) {
        return Base64.getEncoder().encodeToString(text.getBytes(UTF_8));
    }
}
