package io.hostplane.common.access;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.authentication.TokenReviewBuilder;
import io.fabric8.kubernetes.api.model.authentication.TokenReviewStatus;
import io.fabric8.kubernetes.api.model.authentication.UserInfo;
import io.fabric8.kubernetes.api.model.authorization.v1.SubjectAccessReviewBuilder;
import io.fabric8.kubernetes.api.model.authorization.v1.SubjectAccessReviewSpec;
import io.fabric8.kubernetes.api.model.authorization.v1.SubjectAccessReviewSpecBuilder;
import io.fabric8.kubernetes.api.model.certificates.v1.CertificateSigningRequest;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.hostplane.api.contract.Names;
import io.hostplane.pki.IdentityProof;
import java.security.Principal;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;

/** The user behind an actuator request, as the management cluster identifies the request's token. */
public final class Caller implements Principal {
    private final KubernetesClient client;
    private final UserInfo user;

    Caller(KubernetesClient client, UserInfo user) {
        this.client = client;
        this.user = user;
    }

    /**
     * The caller behind an endpoint operation's {@code Principal} parameter. Throws {@link Refused} if there is none.
     */
    public static Caller of(@Nullable Principal principal) {
        if (principal instanceof Caller caller) {
            return caller;
        }
        throw new Refused(
                HttpStatus.UNAUTHORIZED, "Send a token of the management cluster, as Authorization: Bearer TOKEN.");
    }

    static Caller withToken(KubernetesClient client, String token) {
        return new Caller(
                client,
                IdentityProof.ofToken(token)
                        .map(proof -> makerOf(client, proof))
                        .orElseGet(() -> holderOf(client, token)));
    }

    private static UserInfo makerOf(KubernetesClient client, IdentityProof proof) {
        return Optional.ofNullable(client.certificates()
                        .v1()
                        .certificateSigningRequests()
                        .withName(IdentityProof.name(proof.secret()))
                        .get())
                .flatMap(request -> makerOf(request, proof, Instant.now()))
                .orElseThrow(() -> new Refused(
                        HttpStatus.UNAUTHORIZED,
                        "The management cluster has no CertificateSigningRequest of the last %d minutes for this token."
                                .formatted(IdentityProof.LIFE.toMinutes())));
    }

    static Optional<UserInfo> makerOf(CertificateSigningRequest request, IdentityProof proof, Instant now) {
        Instant made = Instant.parse(request.getMetadata().getCreationTimestamp());
        return Optional.of(request.getSpec())
                .filter(spec -> spec.getSignerName().equals(IdentityProof.SIGNER)
                        && request.getMetadata().getUid().equals(proof.uid())
                        && now.isBefore(made.plus(IdentityProof.LIFE)))
                .map(spec -> new UserInfo(spec.getExtra(), spec.getGroups(), spec.getUid(), spec.getUsername()));
    }

    private static UserInfo holderOf(KubernetesClient client, String token) {
        TokenReviewStatus review = client.tokenReviews()
                .create(new TokenReviewBuilder()
                        .withNewSpec()
                        .withToken(token)
                        .endSpec()
                        .build())
                .getStatus();
        if (!Boolean.TRUE.equals(review.getAuthenticated())) {
            throw new Refused(HttpStatus.UNAUTHORIZED, "The management cluster does not accept this token.");
        }
        return review.getUser();
    }

    @Override
    public String getName() {
        return user.getUsername();
    }

    /** Throws {@link Refused} unless RBAC allows it. */
    public void require(String verb, Class<? extends HasMetadata> kind, String namespace, String name) {
        if (!Names.isName(namespace) || !Names.isName(name)) {
            throw new Refused(
                    HttpStatus.BAD_REQUEST, "A namespace and a name are lower-case letters, digits, dashes and dots.");
        }
        if (!may(verb, kind, namespace, name)) {
            throw new Refused(
                    HttpStatus.FORBIDDEN,
                    "%s may not %s %s %s/%s.".formatted(getName(), verb, HasMetadata.getPlural(kind), namespace, name));
        }
    }

    /**
     * A test of whether the caller may list this kind in a namespace. It asks the API server once for each namespace.
     */
    public Predicate<String> namespacesWith(Class<? extends HasMetadata> kind) {
        boolean everywhere = mayListEverywhere(kind);
        Map<String, Boolean> known = new HashMap<>();
        return namespace -> everywhere || known.computeIfAbsent(namespace, unused -> may("list", kind, namespace, ""));
    }

    public boolean mayListEverywhere(Class<? extends HasMetadata> kind) {
        return may("list", kind, "", "");
    }

    void requirePath(String verb, String path) {
        if (!allows(new SubjectAccessReviewSpecBuilder().withNewNonResourceAttributes(path, verb))) {
            throw new Refused(
                    HttpStatus.FORBIDDEN,
                    "%s may not %s this path. Grant it as a nonResourceURL.".formatted(getName(), verb));
        }
    }

    private boolean may(String verb, Class<? extends HasMetadata> kind, String namespace, String name) {
        return allows(new SubjectAccessReviewSpecBuilder()
                .withNewResourceAttributes()
                .withVerb(verb)
                .withGroup(HasMetadata.getGroup(kind))
                .withResource(HasMetadata.getPlural(kind))
                .withNamespace(namespace)
                .withName(name)
                .endResourceAttributes());
    }

    private boolean allows(SubjectAccessReviewSpecBuilder question) {
        SubjectAccessReviewSpec spec = question.withUser(user.getUsername())
                .withUid(user.getUid())
                .withGroups(user.getGroups())
                .withExtra(user.getExtra())
                .build();
        return client.authorization()
                .v1()
                .subjectAccessReview()
                .create(new SubjectAccessReviewBuilder().withSpec(spec).build())
                .getStatus()
                .getAllowed();
    }
}
