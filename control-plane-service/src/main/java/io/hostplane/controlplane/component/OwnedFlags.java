package io.hostplane.controlplane.component;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The flags that users may not add, besides those that a description has set: what it sets for other specs, and what
 * would override or undo its own. So an argument that is accepted today is not refused after a change to the spec.
 */
final class OwnedFlags {
    static final String REMOVE = "Remove it";

    private record Rule(Pattern flags, String advice) {}

    private static final List<Rule> EVERYWHERE = List.of(rule("h|help|version"));
    private static final Rule TLS =
            rule("tls-min-version|tls-cipher-suites", "configuration.apiServer.tlsSecurityProfile");
    private static final Rule GATES = rule("feature-gates", "configuration.featureGate");

    private static final Map<String, List<Rule>> RULES = Map.of(
            Component.ETCD,
            List.of(rule("config-file|wal-dir|force-new-cluster|initial-cluster-.*|discovery.*|(peer-)?auto-tls"
                    + "|(peer-)?client-(cert|key)-file|listen-client-http-urls")),
            Component.API_SERVER,
            List.of(
                    TLS,
                    GATES,
                    rule("audit-policy-file|audit-log-(path|maxsize|maxbackup)", "configuration.apiServer.audit"),
                    rule("audit-webhook-config-file", "auditWebhook"),
                    rule("tls-sni-cert-key", "configuration.apiServer.servingCerts"),
                    rule("authentication-config|oidc-.*", "configuration.authentication"),
                    rule("encryption-provider-config", "secretEncryption"),
                    // Probes are anonymous.
                    rule("anonymous-auth|authorization-config|egress-selector-config-file|etcd-prefix"
                            + "|etcd-servers-overrides|service-account-signing-endpoint")),
            Component.CONTROLLER_MANAGER,
            List.of(
                    TLS,
                    GATES,
                    rule("node-cidr-mask-size(-ipv[46])?", "networking.clusterNetwork"),
                    rule("master|cluster-signing-.*-(cert|key)-file")),
            // With a configuration file, the scheduler ignores its kubeconfig flag.
            Component.SCHEDULER,
            List.of(TLS, GATES, rule("master|config|write-config-to")),
            Component.KONNECTIVITY,
            List.of(rule("(agent|health)-bind-address")));

    private OwnedFlags() {}

    /** What to do in place of adding the flag; empty if no rule speaks of it. */
    static Optional<String> advice(String component, String flag) {
        return Stream.concat(EVERYWHERE.stream(), RULES.getOrDefault(component, List.of()).stream())
                .filter(rule -> rule.flags().matcher(flag).matches())
                .map(Rule::advice)
                .findFirst();
    }

    private static Rule rule(String flags) {
        return new Rule(Pattern.compile(flags), REMOVE);
    }

    private static Rule rule(String flags, String field) {
        return new Rule(Pattern.compile(flags), "Use spec." + field + " instead");
    }
}
