package io.hostplane.hostedcluster.hypershift.options;

import io.hostplane.api.value.GoDuration;
import io.hostplane.common.settings.WrongSetting;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * One flag or variable of HyperShift's operator.
 *
 * @param name the variable's name, or the flag's with its two dashes
 * @param property the property that it sets, without the prefix {@code hostplane.}
 */
record Option(String name, String property, Form form) {
    /** How a value is written. */
    enum Form {
        TEXT,
        /** A flag needs no value. */
        SWITCH,
        /** A flag may be repeated. */
        LIST,
        GO_DURATION
    }

    static final Option CERT_DIR = new Option("--cert-dir", "webhooks.certificate-directory", Form.TEXT);
    static final Option MANAGED_SERVICE = new Option("MANAGED_SERVICE", "openshift.managed-service", Form.TEXT);

    static final List<Option> ALL = List.of(
            new Option("--namespace", "leader-election.namespace", Form.TEXT),
            new Option("--deployment-name", "installation.deployment-name", Form.TEXT),
            new Option("--pod-name", "installation.pod-name", Form.TEXT),
            new Option("--feature-gates", "installation.feature-gates", Form.LIST),
            new Option("--metrics-addr", "metrics.address", Form.TEXT),
            CERT_DIR,
            new Option("--enable-validating-webhook", "webhooks.validating", Form.SWITCH),
            new Option("--control-plane-operator-image", "openshift.control-plane-operator-image", Form.TEXT),
            new Option("--enable-ocp-cluster-monitoring", "openshift.cluster-monitoring", Form.SWITCH),
            new Option("--enable-ci-debug-output", "openshift.ci-debug-output", Form.SWITCH),
            new Option("--private-platform", "openshift.private-platform", Form.TEXT),
            new Option("--registry-overrides", "releases.registry-overrides", Form.LIST),
            new Option("--oidc-storage-provider-s3-bucket-name", "oidc.bucket", Form.TEXT),
            new Option("--oidc-storage-provider-s3-region", "oidc.region", Form.TEXT),
            new Option("--oidc-storage-provider-s3-credentials", "oidc.credentials-file", Form.TEXT),
            new Option("--enable-uwm-telemetry-remote-write", "telemetry.enabled", Form.SWITCH),
            new Option("--enable-dedicated-request-serving-isolation", "request-serving.enabled", Form.SWITCH),
            new Option("METRICS_SET", "metrics.set", Form.TEXT),
            new Option("MONITORING_DASHBOARDS", "dashboards.enabled", Form.SWITCH),
            new Option("ENABLE_SIZE_TAGGING", "sizing.enabled", Form.SWITCH),
            new Option("ENABLE_ETCD_RECOVERY", "openshift.etcd-recovery", Form.SWITCH),
            new Option("ENABLE_CVO_MANAGEMENT_CLUSTER_METRICS_ACCESS", "openshift.cvo-metrics-access", Form.SWITCH),
            new Option("CERT_ROTATION_SCALE", "openshift.cert-rotation-scale", Form.GO_DURATION),
            MANAGED_SERVICE,
            new Option("AWS_REGION", "aws.region", Form.TEXT),
            new Option("AWS_SHARED_CREDENTIALS_FILE", "aws.credentials-file", Form.TEXT));

    boolean isFlag() {
        return name.startsWith("--");
    }

    /** The properties that a value sets. An empty one sets none, as with HyperShift. */
    Map<String, String> properties(String given) {
        String value = given.strip();
        if (value.isEmpty() || (form == Form.LIST && value.equals("="))) {
            return Map.of();
        }
        Map<String, String> properties = new HashMap<>(Map.of("hostplane." + property, respelt(value)));
        if (equals(CERT_DIR)) {
            properties.put("hostplane.webhooks.defaulting", "true");
        }
        if (equals(MANAGED_SERVICE) && value.equalsIgnoreCase("ARO-HCP")) {
            properties.put("hostplane.shared-ingress.enabled", "true");
        }
        return properties;
    }

    private String respelt(String value) {
        return switch (form) {
            case TEXT, LIST -> value;
            case SWITCH -> {
                if (!value.matches("(?i)[01tf]|true|false")) {
                    throw new WrongSetting("%s is '%s'. Make it true, false, 1 or 0.".formatted(name, value));
                }
                yield Boolean.toString(value.matches("(?i)[1t]|true"));
            }
            case GO_DURATION ->
                GoDuration.parse(value.toLowerCase(Locale.ROOT))
                        .orElseThrow(() -> new WrongSetting(
                                "%s is '%s'. Make it a duration such as 1h30m.".formatted(name, value)))
                        .toString();
        };
    }
}
