package io.hostplane.ignition.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.hostplane.api.contract.UserData;
import io.hostplane.ignition.payload.Payload;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.Base64;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;

/**
 * Implements HyperShift's protocol for fetching a payload. Ignition gives up on a 4xx and retries a 5xx. A refusal has
 * a status and no body.
 */
final class PayloadServlet extends HttpServlet {
    private static final Pattern PATH = Pattern.compile("/ignition[^/ ]*");
    private static final Pattern BEARER = Pattern.compile("(?i)Bearer +(\\S+)");

    private final transient Fetches fetches;

    PayloadServlet(Fetches fetches) {
        this.fetches = fetches;
    }

    @Override
    protected void service(HttpServletRequest request, HttpServletResponse response) throws IOException {
        response.setHeader(HttpHeaders.CACHE_CONTROL, "no-store");
        if (request.getRequestURI().equals("/healthz")) {
            return;
        }
        try {
            byte[] token = token(request);
            Payload payload = fetches.fetch(token, requireNonNullElse(request.getHeader("NodePool"), ""));
            boolean script = request.getRequestURI().equals(UserData.SCRIPT_PATH);
            byte[] body = (script ? payload.script() : payload.ignition()).getBytes(UTF_8);
            response.setContentType(script ? "text/x-shellscript; charset=utf-8" : "application/json; charset=utf-8");
            response.setContentLength(body.length);
            response.getOutputStream().write(body);
        } catch (Refusal refusal) {
            fetches.count(refusal);
            response.setStatus(refusal.status().value());
            if (refusal.status() == HttpStatus.UNAUTHORIZED) {
                response.setHeader(HttpHeaders.WWW_AUTHENTICATE, "Bearer");
            } else if (refusal.status() == HttpStatus.METHOD_NOT_ALLOWED) {
                response.setHeader(HttpHeaders.ALLOW, "GET");
            }
        }
    }

    /** Refuses all but a well-formed request for a payload. */
    private static byte[] token(HttpServletRequest request) throws Refusal {
        if (request.getContentLengthLong() > 0 || request.getHeader(HttpHeaders.TRANSFER_ENCODING) != null) {
            throw new Refusal(HttpStatus.CONTENT_TOO_LARGE);
        }
        if (!PATH.matcher(request.getRequestURI()).matches()) {
            throw new Refusal(HttpStatus.NOT_FOUND);
        }
        if (!request.getMethod().equals("GET")) {
            throw new Refusal(HttpStatus.METHOD_NOT_ALLOWED);
        }
        Matcher bearer = BEARER.matcher(requireNonNullElse(request.getHeader(HttpHeaders.AUTHORIZATION), ""));
        if (!bearer.matches()) {
            throw new Refusal(HttpStatus.UNAUTHORIZED);
        }
        try {
            return Base64.getDecoder().decode(bearer.group(1));
        } catch (IllegalArgumentException e) {
            throw new Refusal(HttpStatus.UNAUTHORIZED);
        }
    }
}
