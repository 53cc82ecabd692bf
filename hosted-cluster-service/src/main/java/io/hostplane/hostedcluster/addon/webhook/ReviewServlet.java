package io.hostplane.hostedcluster.addon.webhook;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.hostplane.text.BoundedTrees;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;

/** The protocol of admission webhooks. */
final class ReviewServlet extends HttpServlet {
    static final String DEFAULTING = "/default";
    static final String VALIDATING = "/validate";

    /** An API server takes objects of 3 MiB, and sends the old and the new. */
    private static final int MAX_BYTES = 7 << 20;

    private static final ObjectMapper JSON = BoundedTrees.json().build();

    private final transient Reviews reviews;

    ReviewServlet(Reviews reviews) {
        this.reviews = reviews;
    }

    @Override
    protected void doPost(HttpServletRequest http, HttpServletResponse answer) throws IOException {
        if (!List.of(DEFAULTING, VALIDATING).contains(http.getRequestURI())) {
            answer.setStatus(HttpServletResponse.SC_NOT_FOUND);
            return;
        }
        JsonNode request =
                read(http.getContentLengthLong(), http.getInputStream()).path("request");
        if (!request.path("object").isObject()) {
            answer.setStatus(HttpServletResponse.SC_BAD_REQUEST);
            return;
        }
        ObjectNode response =
                http.getRequestURI().equals(DEFAULTING) ? reviews.complete(request) : reviews.validate(request);
        ObjectNode review =
                JSON.createObjectNode().put("apiVersion", "admission.k8s.io/v1").put("kind", "AdmissionReview");
        review.set("response", response.put("uid", request.path("uid").asText()));
        answer.setContentType("application/json");
        JSON.writeValue(answer.getOutputStream(), review);
    }

    /** Returns a missing node unless the body is JSON within the limits. The length is negative if the request states none. */
    static JsonNode read(long length, InputStream source) throws IOException {
        byte[] body = length > MAX_BYTES ? new byte[0] : source.readNBytes(MAX_BYTES);
        try {
            return JSON.readTree(body);
        } catch (IOException e) {
            return MissingNode.getInstance();
        }
    }
}
