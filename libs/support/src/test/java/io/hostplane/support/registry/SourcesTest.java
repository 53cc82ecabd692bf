package io.hostplane.support.registry;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hostplane.api.v1beta1.ImageContentSource;
import io.hostplane.common.status.Problem;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** From a request to places and credentials. Nothing here connects. */
class SourcesTest {
    @ParameterizedTest
    @CsvSource({
        "busybox, https://registry-1.docker.io/v2/library/busybox/manifests/latest",
        "team/app:1.0, https://registry-1.docker.io/v2/team/app/manifests/1.0",
        "localhost/app, https://localhost/v2/app/manifests/latest",
        "Registry.test:5000/a/b__c--d:4.20.0-x86_64, https://registry.test:5000/v2/a/b__c--d/manifests/4.20.0-x86_64",
        "[fd00::1]:5000/app:1, https://[fd00::1]:5000/v2/app/manifests/1"
    })
    void aNameLeadsToItsManifest(String image, String url) {
        ImageName name = ImageName.parse(image);

        assertThat(name.url("manifests", name.reference())).hasToString(url);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "https://a.test/app",
                "a.test/App",
                "a.test/../app",
                "a.test/app:1?x",
                "a.test/app@sha256:12",
                "a.test:99999/app",
                "[:]/app",
                "user:hunter2@a.test/app"
            })
    void aMalformedNameIsRefused(String image) {
        assertThatThrownBy(() -> ImageName.parse(image))
                .isInstanceOf(Problem.class)
                .hasMessageContaining("is not an image's name")
                .hasMessageNotContaining("hunter2");
    }

    @ParameterizedTest
    @CsvSource({
        "a.test/other/app:1, b.test/other/app:1",
        "a.test/ocp/app:1, c.test/copy/app:1",
        "a.test/ocp:1, c.test/copy:1",
        "a.test/ocp@sha256:0, c.test/copy@sha256:0",
        "a.test/ocp-nightly:1, b.test/ocp-nightly:1",
        "a.test:5000/ocp:1, a.test:5000/ocp:1",
        "a.test.example/ocp:1, a.test.example/ocp:1"
    })
    void theLongestOverrideThatEndsAtABoundaryApplies(String image, String overridden) {
        ImageLocations locations = new ImageLocations(List.of("a.test=b.test", "a.test/ocp=c.test/copy"), List.of());

        assertThat(locations.overridden(image)).isEqualTo(overridden);
    }

    @Test
    void theClustersMirrorsComeFirstAndLongerSourcesBeforeShorter() {
        ImageLocations locations =
                new ImageLocations(List.of(), List.of("a.test=five.test", "a.test/ocp=four.test", "a.test=six.test"));
        List<ImageContentSource> own = List.of(
                new ImageContentSource("a.test", List.of("three.test")),
                new ImageContentSource("a.test/ocp/app", null),
                new ImageContentSource("b.test", List.of("not a mirror")),
                new ImageContentSource("a.test/ocp", List.of("one.test", "two.test")));

        assertThat(locations.of("a.test/ocp/app:1", own, List.of("*.test=never.test", "a.test=seven.test")))
                .containsExactly(
                        "one.test/app:1",
                        "two.test/app:1",
                        "three.test/ocp/app:1",
                        "four.test/app:1",
                        "five.test/ocp/app:1",
                        "six.test/ocp/app:1",
                        "seven.test/ocp/app:1",
                        "a.test/ocp/app:1");
        assertThatThrownBy(() -> locations.of("b.test/app:1", own, List.of()))
                .hasMessageStartingWith("spec.imageContentSources has a malformed mirror of b.test.");
    }

    @ParameterizedTest
    @CsvSource({
        "a.test/team/app, team", "a.test/team2/app, host", "eu.a.test/app, wildcard", "busybox, hub",
        "a.test:5000/app,", "x.eu.a.test/app,", "a.test.example/app,", "open.a.test/app,"
    })
    void theMostSpecificEntryOfAPullSecretIsUsed(String image, String user) {
        PullSecret secret = PullSecret.parse("""
                {"auths": {
                  "a.test": {"username": "host", "password": "open-sesame"},
                  "a.test/team": {"username": "team", "password": "open-sesame"},
                  "*.a.test": {"username": "wildcard", "password": "open-sesame"},
                  "open.a.test": {},
                  "https://index.docker.io/v1/": {"auth": "aHViOm9wZW4tc2VzYW1l"},
                  "unrelated.test": {"auth": "?"}}}
                """);

        assertThat(secret.loginFor(ImageName.parse(image)).map(BasicAuth::basic))
                .isEqualTo(Optional.ofNullable(user).map(Front::basic));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            hunter2                                         | is not JSON
            ''                                              | has no object "auths"
            {"a.test": {"auth": "hunter2"}}                 | has no object "auths"
            {"auths": {"a.test": "hunter2"}}                | has an entry for a.test that is no object
            {"auths": {"a.test": {"auth": "me:hunter2"}}}   | has an "auth" for a.test that is not user:password in base64
            {"auths": {"a.test": {"auth": "aHVudGVyMg=="}}} | has an "auth" for a.test that is not user:password in base64
            """)
    void aMalformedPullSecretIsRefusedWithoutAQuote(String secret, String fault) {
        assertThatThrownBy(() -> PullSecret.parse(secret).loginFor(ImageName.parse("a.test/app")))
                .isInstanceOfSatisfying(
                        Problem.class, problem -> assertThat(problem.reason()).isEqualTo("InvalidImage"))
                .hasMessageContainingAll("spec.pullSecret", fault)
                .hasMessageNotContaining("hunter2");
    }
}
