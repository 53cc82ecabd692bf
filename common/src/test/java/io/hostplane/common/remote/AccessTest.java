package io.hostplane.common.remote;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hostplane.common.apply.Secrets;
import java.util.Map;
import org.junit.jupiter.api.Test;

class AccessTest {
    private static Access access(String cluster) {
        return Access.of(Secrets.of("clusters-a", "admin", Map.of("kubeconfig", """
current-context: b
contexts: [{name: a, context: {cluster: a}}, {name: b, context: {cluster: b, user: b}}]
clusters: [{name: a, cluster: {server: "https://other.test"}}, {name: b, cluster: {%s}}]
users: [{name: b, user: {token: secret}}]
""".formatted(cluster))), "kubeconfig");
    }

    @Test
    void aPayloadsShortNameIsQualified() {
        assertThat(access("server: 'https://kube-apiserver:6443/'").server())
                .isEqualTo("https://kube-apiserver.clusters-a.svc:6443");
        assertThat(access("server: 'https://kube-apiserver.example.test'").server())
                .isEqualTo("https://kube-apiserver.example.test");
    }

    @Test
    void whatWouldWeakenTheConnectionIsRefused() {
        assertThatThrownBy(() -> access("server: 'http://a.test'")).hasMessageContaining("no https:// server");
        assertThatThrownBy(() -> access("server: 'https://a.test', insecure-skip-tls-verify: true"))
                .hasMessageContaining("'insecure-skip-tls-verify'");
        assertThat(access("server: 'https://a.test', insecure-skip-tls-verify: false")
                        .toString())
                .isEqualTo("https://a.test");
    }
}
