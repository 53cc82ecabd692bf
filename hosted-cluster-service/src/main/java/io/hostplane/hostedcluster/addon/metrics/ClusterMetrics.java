package io.hostplane.hostedcluster.addon.metrics;

import static java.util.Objects.requireNonNullElse;

import io.hostplane.api.ConditionTypes;
import io.hostplane.api.Metadata;
import io.hostplane.api.Reasons;
import io.hostplane.api.v1beta1.Condition;
import io.hostplane.api.v1beta1.HostedCluster;
import io.hostplane.api.v1beta1.HostedClusterSpec;
import io.hostplane.api.v1beta1.VersionStatus;
import io.hostplane.api.v1beta1.configuration.ClusterConfiguration;
import io.hostplane.api.v1beta1.configuration.OAuthConfig;
import io.hostplane.api.v1beta1.configuration.ProxyConfig;
import io.hostplane.api.v1beta1.platform.AwsPlatform;
import io.hostplane.api.v1beta1.platform.PlatformType;
import io.hostplane.hostedcluster.addon.metrics.Gauges.Gauge;
import io.prometheus.metrics.model.snapshots.Labels;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.util.StringUtils;

/** The gauges of HostedClusters that HyperShift has too. */
record ClusterMetrics(Gauges gauges, Instant now) {
    private static final Gauge COUNT = new Gauge("hostedclusters", "HostedClusters.");
    private static final Gauge FAILURES =
            new Gauge("hostedclusters_failure_conditions", "HostedClusters whose condition is not as it should be.");
    private static final Gauge PROVIDERS =
            new Gauge("cluster_identity_providers", "Identity providers of HostedClusters.");
    private static final Gauge WAITING = new Gauge(
            "cluster_waiting_initial_availability_duration_seconds",
            "The age of a cluster that has never been available.");
    /** HyperShift's earlier spelling, which alerts may still use. */
    private static final Gauge WAITING_MISSPELT =
            new Gauge("cluster_waiting_initial_avaibility_duration_seconds", WAITING.help());

    private static final Gauge ROLLING_OUT = new Gauge(
            "cluster_initial_rolling_out_duration_seconds", "The age of a cluster that has never completed a rollout.");
    private static final Gauge UPGRADING =
            new Gauge("cluster_upgrading_duration_seconds", "The age of an upgrade that is under way.");
    private static final Gauge DELETING = new Gauge("cluster_deleting_duration_seconds", "The age of a deletion.");
    private static final Gauge CLEANING = new Gauge(
            "cluster_guest_cloud_resources_deleting_duration_seconds",
            "The age of a deletion whose cloud resources are not destroyed yet.");
    private static final Gauge LIMITED =
            new Gauge("cluster_limited_support_enabled", "1 for a cluster that is labelled as having limited support.");
    private static final Gauge SILENCED =
            new Gauge("cluster_silence_alerts", "1 for a cluster that is labelled as silenced.");
    private static final Gauge PROXY = new Gauge("cluster_proxy", "1 for a cluster with a proxy.");
    private static final Gauge PROXY_CA_VALID =
            new Gauge("cluster_proxy_ca_valid", "1 if the proxy's CAs can be read and none has expired.");
    private static final Gauge PROXY_CA_EXPIRY = new Gauge(
            "cluster_proxy_ca_expiry_timestamp", "When the first of the proxy's CAs expires. 0 if that is not known.");
    private static final Gauge AWS_CREDENTIALS = new Gauge(
            "cluster_invalid_aws_creds", "0 if the cluster's roles can be assumed, 1 if not, 2 if that is not known.");
    private static final Gauge ETCD =
            new Gauge("etcd_manual_intervention_required", "1 for a cluster whose etcd does not recover by itself.");
    private static final Gauge OVERRIDE =
            new Gauge("cluster_size_override_instances", "1 for a cluster whose size is forced.");

    private static final List<String> PROVIDER_TYPES = List.of(
            "BasicAuth", "GitHub", "GitLab", "Google", "HTPasswd", "Keystone", "LDAP", "OpenID", "RequestHeader");

    static Labels identity(HostedCluster cluster) {
        return Labels.of(
                "namespace", cluster.getMetadata().getNamespace(),
                "name", cluster.getMetadata().getName(),
                "_id", requireNonNullElse(cluster.getSpec().clusterID(), ""));
    }

    /** An alert on a count needs its series before there is anything to count. */
    void addZeros() {
        PROVIDER_TYPES.forEach(type -> gauges.add(PROVIDERS, Labels.of("identity_provider", type), 0));
        for (PlatformType type : PlatformType.values()) {
            Labels platform = Labels.of("platform", Gauges.spelling(type));
            gauges.add(COUNT, platform, 0);
            Expectations.ofClusters(type)
                    .failures()
                    .forEach(failure -> gauges.add(FAILURES, platform.add("condition", failure), 0));
        }
    }

    void add(HostedCluster cluster, Optional<Instant> proxyCaExpiry) {
        HostedClusterSpec spec = cluster.getSpec();
        Labels platform = Labels.of("platform", Gauges.spelling(spec.platform().type()));
        gauges.add(COUNT, platform, 1);
        Expectations expected = Expectations.of(spec);
        Stream.ofNullable(cluster.status().conditions())
                .flatMap(List::stream)
                .flatMap(condition -> expected.failure(condition.type(), condition.status()).stream())
                .forEach(failure -> gauges.add(FAILURES, platform.add("condition", failure), 1));
        Optional.ofNullable(spec.configuration())
                .map(ClusterConfiguration::oauth)
                .map(OAuthConfig::identityProviders)
                .orElse(List.of())
                .forEach(provider -> gauges.add(
                        PROVIDERS, Labels.of("identity_provider", requireNonNullElse(provider.type(), "")), 1));

        Labels labels = identity(cluster);
        gauges.flag(
                LIMITED,
                labels,
                Metadata.label(cluster, "api.openshift.com/limited-support").equals(Optional.of("true")));
        gauges.flag(
                SILENCED,
                labels,
                Metadata.label(cluster, Metadata.GROUP + "/silence-cluster-alerts")
                        .isPresent());
        addDurations(cluster, labels);
        addProxy(cluster, labels, proxyCaExpiry);
        addOperations(cluster, labels);
    }

    private void addDurations(HostedCluster cluster, Labels labels) {
        Instant created = Instant.parse(cluster.getMetadata().getCreationTimestamp());
        List<VersionStatus.Update> history = Optional.ofNullable(
                        cluster.status().version())
                .map(VersionStatus::history)
                .orElse(List.of());
        boolean rolledOut = history.stream().anyMatch(update -> update.state() == VersionStatus.State.COMPLETED);
        if (!rolledOut) {
            gauges.secondsSince(ROLLING_OUT, labels, created, now);
            if (Metadata.annotation(cluster, Metadata.HAS_BEEN_AVAILABLE).isEmpty()
                    && !status(cluster, ConditionTypes.AVAILABLE).equals("True")) {
                gauges.secondsSince(WAITING, labels, created, now);
                gauges.secondsSince(WAITING_MISSPELT, labels, created, now);
            }
        } else if (history.size() > 1 && history.get(0).completionTime() == null) {
            gauges.secondsSince(
                    UPGRADING,
                    labels.add(
                                    "previous_version",
                                    requireNonNullElse(history.get(1).version(), ""))
                            .add(
                                    "new_version",
                                    requireNonNullElse(history.get(0).version(), "")),
                    history.get(0).startedTime(),
                    now);
        }
        if (cluster.isMarkedForDeletion()) {
            Instant deleted = Instant.parse(cluster.getMetadata().getDeletionTimestamp());
            gauges.secondsSince(DELETING, labels, deleted, now);
            if (!status(cluster, ConditionTypes.CLOUD_RESOURCES_DESTROYED).equals("True")) {
                gauges.secondsSince(CLEANING, labels, deleted, now);
            }
        }
    }

    private void addProxy(HostedCluster cluster, Labels labels, Optional<Instant> caExpiry) {
        Optional<ProxyConfig> proxy =
                Optional.ofNullable(cluster.getSpec().configuration()).map(ClusterConfiguration::proxy);
        Function<Function<ProxyConfig, @Nullable String>, String> mark =
                field -> proxy.map(field).orElse("").isEmpty() ? "" : "1";
        boolean trustsCa = ProxyAuthorities.configMap(cluster).isPresent();
        gauges.flag(
                PROXY,
                labels.add("proxy_http", mark.apply(ProxyConfig::httpProxy))
                        .add("proxy_https", mark.apply(ProxyConfig::httpsProxy))
                        .add("proxy_trusted_ca", trustsCa ? "1" : ""),
                proxy.isPresent());
        if (trustsCa) {
            gauges.flag(
                    PROXY_CA_VALID,
                    labels,
                    status(cluster, "ValidProxyConfiguration").equals("True")
                            && caExpiry.filter(now::isAfter).isEmpty());
            gauges.add(
                    PROXY_CA_EXPIRY,
                    labels,
                    caExpiry.map(Instant::getEpochSecond).orElse(0L).doubleValue());
        }
    }

    private void addOperations(HostedCluster cluster, Labels labels) {
        List<String> credentials = List.of(
                status(cluster, ConditionTypes.VALID_OIDC_CONFIGURATION), status(cluster, "ValidAWSIdentityProvider"));
        int unknownUnlessValid = credentials.stream().allMatch("True"::equals) ? 0 : 2;
        gauges.add(AWS_CREDENTIALS, labels, credentials.contains("False") ? 1 : unknownUnlessValid);

        Supplier<Labels> tagged = () -> labels.add("environment", tag(cluster, "api.openshift.com/environment"))
                .add("internal_id", tag(cluster, "api.openshift.com/id"));
        if (Stream.ofNullable(cluster.status().conditions())
                .flatMap(List::stream)
                .anyMatch(condition ->
                        List.of(Reasons.ETCD_DATA_LOST, "EtcdRecoveryJobFailed").contains(condition.reason()))) {
            gauges.add(ETCD, tagged.get(), 1);
        }
        Metadata.annotation(cluster, Metadata.GROUP + "/cluster-size-override")
                .filter(size -> !size.isBlank())
                .ifPresent(size -> gauges.add(OVERRIDE, tagged.get().add("size", StringUtils.truncate(size)), 1));
    }

    private static String tag(HostedCluster cluster, String key) {
        return Optional.ofNullable(cluster.getSpec().platform().aws())
                .map(AwsPlatform::resourceTags)
                .orElse(List.of())
                .stream()
                .filter(tag -> tag.key().equals(key))
                .map(AwsPlatform.Tag::value)
                .findFirst()
                .orElse("");
    }

    private static String status(HostedCluster cluster, String type) {
        return Condition.find(cluster.status().conditions(), type)
                .map(Condition::status)
                .orElse("");
    }
}
