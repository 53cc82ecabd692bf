package io.hostplane.common.access;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.hostplane.common.status.Problem;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpFilter;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletRequestWrapper;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.security.Principal;
import java.util.Locale;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.springframework.core.NestedExceptionUtils;
import org.springframework.http.HttpStatus;

/** Lets probes and scrapes through, and asks the management cluster about every other caller of the actuator. */
final class ActuatorGuard extends HttpFilter {
    private static final Set<String> OPEN = Set.of("", "health", "info", "prometheus", "metrics");
    private static final Pattern BEARER = Pattern.compile("(?i)Bearer +(\\S+) *");
    private static final int MAX_BODY = 4 << 20;

    private final transient KubernetesClient client;
    private final String base;
    private final transient Supplier<Set<String>> guarded;

    /** @param guarded supplies the IDs of the {@link Guarded} endpoints */
    ActuatorGuard(KubernetesClient client, String basePath, Supplier<Set<String>> guarded) {
        this.client = client;
        this.base = basePath + "/";
        this.guarded = guarded;
    }

    @Override
    protected void doFilter(HttpServletRequest request, HttpServletResponse response, FilterChain chain)
            throws IOException, ServletException {
        // Spring routes by the path as it was sent, while the servlet path has its dots resolved. A request needs no
        // token only if both lead to an open endpoint.
        Set<String> endpoints = Stream.of(
                        request.getServletPath(),
                        request.getRequestURI()
                                .substring(request.getContextPath().length()))
                .map(path ->
                        path.startsWith(base) ? path.substring(base.length()).split("/", -1)[0] : "")
                .collect(toSet());
        if (OPEN.containsAll(endpoints)) {
            chain.doFilter(request, response);
            return;
        }
        try {
            chain.doFilter(admit(request, guarded.get().containsAll(endpoints)), response);
        } catch (ServletException | RuntimeException e) {
            Throwable cause = NestedExceptionUtils.getMostSpecificCause(e);
            if (cause instanceof Refused refused) {
                refuse(response, refused.status(), String.valueOf(refused.getMessage()));
            } else if (cause instanceof KubernetesClientException || e instanceof KubernetesClientException) {
                refuse(
                        response,
                        HttpStatus.SERVICE_UNAVAILABLE,
                        "The service cannot ask the management cluster: " + Problem.explain(e));
            } else {
                throw e;
            }
        }
    }

    private HttpServletRequest admit(HttpServletRequest request, boolean authorizesItself) {
        Matcher bearer = BEARER.matcher(requireNonNullElse(request.getHeader("Authorization"), ""));
        Caller caller = Caller.of(bearer.matches() ? Caller.withToken(client, bearer.group(1)) : null);
        if (!authorizesItself) {
            caller.requirePath(request.getMethod().toLowerCase(Locale.ROOT), request.getServletPath());
        }
        if (request.getContentLengthLong() > MAX_BODY || request.getHeader("Transfer-Encoding") != null) {
            throw new Refused(
                    HttpStatus.CONTENT_TOO_LARGE, "A request may have 4 MiB, and must state its Content-Length.");
        }
        return new HttpServletRequestWrapper(request) {
            @Override
            public Principal getUserPrincipal() {
                return caller;
            }
        };
    }

    private static void refuse(HttpServletResponse response, HttpStatus status, String message) throws IOException {
        response.setStatus(status.value());
        if (status == HttpStatus.UNAUTHORIZED) {
            response.setHeader("WWW-Authenticate", "Bearer");
        }
        response.setContentType("application/json");
        response.getOutputStream()
                .write(JsonNodeFactory.instance
                        .objectNode()
                        .put("status", status.value())
                        .put("message", message)
                        .toString()
                        .getBytes(UTF_8));
    }
}
