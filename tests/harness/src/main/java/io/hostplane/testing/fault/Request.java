package io.hostplane.testing.fault;

import java.util.Locale;
import java.util.Optional;

/**
 * An HTTP/1.1 request that has reached a {@link FaultyProxy}.
 *
 * @param target its path and query
 * @param headers their lines, as they were sent
 * @param arrival by {@link System#nanoTime}
 */
public record Request(String method, String target, String headers, long arrival) {
    public String path() {
        return target.replaceFirst("\\?.*", "");
    }

    /** The name is given in lower case. */
    public Optional<String> header(String name) {
        return headers.lines()
                .filter(line -> line.toLowerCase(Locale.ROOT).startsWith(name + ":"))
                .map(line -> line.substring(name.length() + 1).strip())
                .findFirst();
    }

    public boolean isWatch() {
        return target.contains("watch=true");
    }

    public boolean isForLease() {
        return path().matches("/apis/coordination.k8s.io/v1/namespaces/[^/]+/leases.*");
    }

    /** Whether only a leader may send it. */
    public boolean isWrite() {
        return !method.equals("GET") && !isForLease() && !path().endsWith("reviews");
    }

    Request withTarget(String other) {
        return new Request(method, other, headers, arrival);
    }

    @Override
    public String toString() {
        return method + " " + target;
    }
}
