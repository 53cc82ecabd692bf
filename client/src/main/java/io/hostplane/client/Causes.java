package io.hostplane.client;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonMappingException;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.hostplane.text.PlainText;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Says why something failed. Libraries wrap the reason in messages that tell nothing, such as "An error has occurred". */
public final class Causes {
    private Causes() {}

    public static String of(Throwable failure) {
        return of(failure, ClientException.class::isInstance);
    }

    /** The predicate recognises the exceptions whose message is shown as it is. */
    public static String of(Throwable failure, Predicate<Throwable> isForUsers) {
        List<Throwable> chain =
                Stream.iterate(failure, Objects::nonNull, Throwable::getCause).toList();
        for (Throwable link : chain) {
            if (isForUsers.test(link)) {
                return String.valueOf(link.getMessage());
            }
            if (link instanceof KubernetesClientException refusal
                    && refusal.getStatus() != null
                    && refusal.getStatus().getMessage() != null) {
                return PlainText.of(refusal.getStatus().getMessage());
            }
            if (link instanceof JsonMappingException unreadable) {
                return PlainText.of("%s has a value that this release cannot read: %s"
                        .formatted(path(unreadable), unreadable.getOriginalMessage()));
            }
        }
        if (chain.size() == 1 && failure instanceof KubernetesClientException) {
            return PlainText.of(String.valueOf(failure.getMessage()));
        }
        // The first that is no wrapper says what failed, and the last why.
        return PlainText.of(Stream.concat(
                        chain.stream().filter(IOException.class::isInstance).limit(1),
                        Stream.of(chain.get(chain.size() - 1)))
                .map(Throwable::toString)
                .distinct()
                .collect(joining(": ")));
    }

    private static String path(JsonMappingException failure) {
        String path = failure.getPath().stream()
                .map(step -> step.getFieldName() == null ? "[" + step.getIndex() + "]" : "." + step.getFieldName())
                .collect(joining());
        return path.isEmpty() ? "The answer" : path.replaceFirst("^\\.", "");
    }
}
