package io.hostplane.common.spec;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hostplane.common.apply.Secrets;
import io.hostplane.common.status.Problem;
import io.hostplane.pki.Kubeconfig;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A kubeconfig from a Secret runs no command and reads no file. */
class KubeconfigValidatorTest {
    @Test
    void anInlineKubeconfigPasses() {
        String kubeconfig = new Kubeconfig("demo", "https://demo.test", "a CA").withToken("admin", "hush");

        assertThat(check(kubeconfig)).isEqualTo(kubeconfig);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{\"users\": [{\"name\": \"a\", \"user\": {\"token\": \"hush\"}}], \"clusters\": null}",
                "users: [{name: a, user: {exec: null, client-key: ''}}, {name: b}]"
            })
    void jsonAndUnsetFieldsPass(String kubeconfig) {
        assertThat(check(kubeconfig)).isEqualTo(kubeconfig);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            users: [{name: a}, {user: {exec: {command: hush}}}] | 'exec' at users[1].user
            users: [{user: {exec: {}}}]                         | 'exec' at users[0].user
            users: [{user: {auth-provider: {name: oidc}}}]      | 'auth-provider'
            users: [{user: {tokenFile: hush}}]                  | 'tokenFile'
            users: [{user: {client-certificate: hush}}]         | Use client-certificate-data
            users: [{user: {client-key: hush}}]                 | Use client-key-data
            clusters: [{cluster: {certificate-authority: hush}}] | Use certificate-authority-data
            users: [{user: {Exec: {command: hush}}}]            | unknown field 'Exec'
            users: [{user: {!!binary ZXhlYw== : {}}}]           | unknown field at
            users: [{user: {token:hush}}]                       | unknown field at
            <<: {users: [{user: {tokenFile: hush}}]}            | unknown field '<<'
            {preferences: &p {tokenFile: hush}, users: [{user: *p}]} | no mapping at users[0].user
            {preferences: &p [], users: *p}                     | no list at users
            {users: [{user: {tokenFile: hush}}], users: []}     | each key given once
            users: [{token: hush                                | not one YAML document
            hush                                                | no mapping at its top level
            ""                                                  | no mapping at its top level
            """)
    void anythingElseIsRefusedByNameAndNotQuoted(String kubeconfig, String complaint) {
        assertThatThrownBy(() -> check(kubeconfig))
                .isInstanceOf(Problem.class)
                .hasMessageContainingAll("'kubeconfig' of Secret clusters/audit", complaint)
                .hasMessageNotContaining("hush");
    }

    @Test
    void aSecondDocumentIsRefused() {
        assertThatThrownBy(() -> check("users: []\n---\nusers: [{user: {tokenFile: a}}]\n"))
                .hasMessageContaining("not one YAML document");
    }

    private static String check(String kubeconfig) {
        return KubeconfigValidator.requireInline(
                Secrets.of("clusters", "audit", Map.of("kubeconfig", kubeconfig)), "kubeconfig");
    }
}
