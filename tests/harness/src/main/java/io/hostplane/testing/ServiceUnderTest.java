package io.hostplane.testing;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolver;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.context.ConfigurableApplicationContext;

/** One service alone, in the test's JVM, under the chart's permissions. */
public class ServiceUnderTest implements AutoCloseable {
    /** Gives tests the one service that runs on the module's shared API server. */
    public abstract static class SharedResolver<T extends ServiceUnderTest> implements ParameterResolver {
        private final Class<T> type;
        private final Function<ApiServer, T> starter;

        protected SharedResolver(Class<T> type, Function<ApiServer, T> starter) {
            this.type = type;
            this.starter = starter;
        }

        @Override
        public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
            return parameter.getParameter().getType() == type;
        }

        @Override
        public Object resolveParameter(ParameterContext parameter, ExtensionContext context) {
            ApiServer server = ApiServerExtension.shared(context);
            return ApiServerExtension.store(context).computeIfAbsent(type, unused -> starter.apply(server), type);
        }
    }

    private final ApiServer server;
    private final Class<?> application;
    private final Map<String, String> arguments = new LinkedHashMap<>();
    private ConfigurableApplicationContext context;

    /** Each property is written {@code --name=value}, and a later one wins. */
    public ServiceUnderTest(ApiServer server, String service, Class<?> application, String... properties) {
        this.server = server;
        this.application = application;
        this.context = start(Stream.concat(
                Stream.of("--server.port=0", "--hostplane.kubernetes.kubeconfig=" + server.kubeconfigOf(service)),
                Stream.of(properties)));
    }

    /** The management cluster. */
    public final ApiServer server() {
        return server;
    }

    public final Actuator actuator() {
        return new Actuator(
                "http://127.0.0.1:" + context.getEnvironment().getProperty("local.server.port") + "/actuator",
                server.token());
    }

    /** Does something while no service runs, and starts it again with these further properties. */
    public final void whileStopped(Runnable action, String... properties) {
        context.close();
        try {
            action.run();
        } finally {
            context = start(Stream.of(properties));
        }
    }

    @Override
    public void close() {
        context.close();
    }

    /** Several groups of properties as one. */
    @SafeVarargs
    protected static String[] all(List<String>... groups) {
        List<String> all = new ArrayList<>();
        for (List<String> group : groups) {
            all.addAll(group);
        }
        return all.toArray(String[]::new);
    }

    /** What lets a service reach the test registry, if there is one. */
    protected static List<String> registry() {
        return Registry.isInstalled() ? Registry.shared().properties() : List.of();
    }

    private ConfigurableApplicationContext start(Stream<String> properties) {
        properties.forEach(property -> arguments.put(property.split("=", 2)[0], property));
        return new SpringApplicationBuilder(application).run(arguments.values().toArray(String[]::new));
    }
}
