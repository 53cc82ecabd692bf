package io.hostplane.guestconfig.webhook;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WebhookGuardTest {
    @ParameterizedTest
    @CsvSource({
        "https://Etcd-Client.NS.svc.:2379/x?y#z, etcd-client.ns.svc",
        "https://example.com/etcd-client:1, example.com",
        "https://example.com#@etcd-client, example.com",
        "https://\uFF45tcd\u3002ns, etcd.ns",
        "https://[FD00:0::1]:1, fd00::1",
        "https://[fd00::1%25eth0], fd00::1",
        "https://[::ffff:10.0.0.1], 10.0.0.1",
        "https://%EF%BD%85tcd, etcd",
        "https://et\u00ADcd, etcd"
    })
    void aHostHasOneSpelling(String url, String host) {
        assertThat(WebhookGuard.hostOf(url)).isEqualTo(host);
    }
}
