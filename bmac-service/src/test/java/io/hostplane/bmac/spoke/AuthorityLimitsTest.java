package io.hostplane.bmac.spoke;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hostplane.pki.Pki;
import java.time.Clock;
import org.junit.jupiter.api.Test;

class AuthorityLimitsTest {
    @Test
    void aSpokesCa() {
        ReadAuthority.Source source = new ReadAuthority.Source("kube-system", "root-ca", "ca.crt");
        String pem = Pki.withDefaults(Clock.systemUTC()).newAuthority("a").certificatePem();
        String longest = pem + "\n".repeat((64 << 10) - pem.length());

        assertThat(ReadAuthority.checked(source, longest)).isEqualTo(longest);
        assertThatThrownBy(() -> ReadAuthority.checked(source, longest + "\n"))
                .hasMessageContaining("is larger than 64 KiB");
    }
}
