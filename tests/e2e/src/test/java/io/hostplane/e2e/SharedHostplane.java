package io.hostplane.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import io.hostplane.testing.Collector;
import io.hostplane.testing.Minio;
import io.hostplane.testing.Mirror;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolver;
import org.junit.jupiter.api.parallel.ResourceAccessMode;
import org.junit.jupiter.api.parallel.ResourceLock;

/** Gives tests one installation with its demo cluster. After each, the demo must be well, the logs clean, and no request of a service refused: a service gets over some refusals in silence. */
final class SharedHostplane implements ParameterResolver, AfterEachCallback {
    /** For a class that can run beside others: it works on clusters of its own, or within the demo's guest. */
    @Target(ElementType.TYPE)
    @Retention(RetentionPolicy.RUNTIME)
    @ExtendWith(SharedHostplane.class)
    @ResourceLock(value = LOCK, mode = ResourceAccessMode.READ)
    @interface Together {}

    /** For a class that disturbs a service or the demo, or counts writes. Early, to overlap with {@link UpAndDownIT}. */
    @Target(ElementType.TYPE)
    @Retention(RetentionPolicy.RUNTIME)
    @ExtendWith(SharedHostplane.class)
    @ResourceLock(LOCK)
    @Order(2)
    @interface Alone {}

    /** The installation publishes OIDC documents here, where MinIO is installed. */
    static final String BUCKET = "oidc";

    private static final String LOCK = "the shared installation";
    private static final String SECRET_OR_ERROR = "(?s).*( ERROR |PRIVATE KEY|LS0tLS1CRUdJTi|\\[redacted]).*";

    @Override
    public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
        return parameter.getParameter().getType() == LocalHostplane.class;
    }

    @Override
    public Object resolveParameter(ParameterContext parameter, ExtensionContext context) {
        return shared(context);
    }

    @Override
    public void afterEach(ExtensionContext context) {
        LocalHostplane hostplane = shared(context);
        hostplane.awaitDemoAtRest();
        LocalHostplane.SERVICES.forEach(
                service -> assertThat(hostplane.log(service).lines()).noneMatch(line -> line.matches(SECRET_OR_ERROR)));
        assertThat(hostplane.newlyForbidden())
                .as("Requests that charts/hostplane/files/rbac does not allow")
                .isEmpty();
    }

    private static String[] options() {
        List<String> options = new ArrayList<>(List.of(LocalHostplane.FOR_TESTS));
        Mirror.shared().properties().forEach(property -> options.add("--set=" + property.substring("--".length())));
        options.add("--set=" + Collector.shared().property());
        if (Minio.isInstalled()) {
            Minio.shared().createPublicBucket(BUCKET);
            Minio.shared()
                    .createBackupBucket("backups")
                    .forEach((name, value) -> options.add("--set=" + name + "=" + value));
            options.add("--set=hostplane.operations.issuer-cache-time=1s");
            Minio.shared().properties(BUCKET).forEach((name, value) -> options.add("--set=" + name + "=" + value));
        }
        return options.toArray(String[]::new);
    }

    private static LocalHostplane shared(ExtensionContext context) {
        return context.getStore(ExtensionContext.StoreScope.LAUNCHER_SESSION, ExtensionContext.Namespace.GLOBAL)
                .computeIfAbsent(
                        LocalHostplane.class,
                        unused -> {
                            LocalHostplane hostplane = new LocalHostplane();
                            hostplane.up(options()).succeeded();
                            hostplane.awaitDemoAtRest();
                            return hostplane;
                        },
                        LocalHostplane.class);
    }
}
