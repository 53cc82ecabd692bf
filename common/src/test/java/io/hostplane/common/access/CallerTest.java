package io.hostplane.common.access;

import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.api.model.authentication.UserInfo;
import io.fabric8.kubernetes.api.model.certificates.v1.CertificateSigningRequest;
import io.hostplane.pki.IdentityProof;
import io.hostplane.text.KubernetesJson;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class CallerTest {
    @Test
    void aProofGivesTheWholeUserForTenMinutes() {
        CertificateSigningRequest request = KubernetesJson.SHARED.unmarshal("""
                metadata: {uid: u, creationTimestamp: '2030-01-01T00:00:00Z'}
                spec: {signerName: hostplane.io/caller, username: alice, uid: '7', groups: [team], extra: {scopes: [view]}}
                """, CertificateSigningRequest.class);
        IdentityProof proof =
                IdentityProof.ofToken("hostplane-caller-v1.u.secret").orElseThrow();

        assertThat(Caller.makerOf(request, proof, Instant.parse("2030-01-01T00:09:59Z")))
                .contains(new UserInfo(Map.of("scopes", List.of("view")), List.of("team"), "7", "alice"));
        assertThat(Caller.makerOf(request, proof, Instant.parse("2030-01-01T00:10:00Z")))
                .isEmpty();
    }
}
