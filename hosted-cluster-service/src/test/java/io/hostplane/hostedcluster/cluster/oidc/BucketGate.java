package io.hostplane.hostedcluster.cluster.oidc;

import io.hostplane.testing.Minio;
import io.hostplane.testing.fault.Fate;
import io.hostplane.testing.fault.FaultyProxy;
import io.hostplane.testing.fault.Request;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;

/**
 * Stands before MinIO, records requests as {@code PUT /bucket/key}, and holds or refuses chosen ones. It refuses ACLs as
 * Amazon does where they are disabled; MinIO has no such setting.
 */
final class BucketGate implements AutoCloseable {
    private final List<String> requests = new CopyOnWriteArrayList<>();
    private final Map<String, CountDownLatch> held = new ConcurrentHashMap<>();
    private final Set<String> denied = ConcurrentHashMap.newKeySet();
    private final FaultyProxy proxy;

    BucketGate(Minio minio) {
        proxy = FaultyProxy.plain(minio.endpoint().getPort());
        proxy.follow(this::decide);
    }

    URI endpoint() {
        return URI.create("http://" + proxy.host());
    }

    List<String> requests(String prefix) {
        return requests.stream().filter(request -> request.startsWith(prefix)).toList();
    }

    void hold(String request) {
        held.put(request, new CountDownLatch(1));
    }

    void release(String request) {
        held.get(request).countDown();
    }

    void deny(String request) {
        denied.add(request);
    }

    void open() {
        denied.clear();
        held.values().forEach(CountDownLatch::countDown);
    }

    @Override
    public void close() {
        proxy.close();
    }

    private Fate decide(Request request) throws InterruptedException {
        String line = request.toString();
        requests.add(line);
        held.getOrDefault(line, new CountDownLatch(0)).await();
        if (denied.contains(line)) {
            return refusal(403, "AccessDenied");
        }
        return request.header("x-amz-acl").isPresent()
                ? refusal(400, "AccessControlListNotSupported")
                : new Fate.Relayed(request);
    }

    private static Fate refusal(int status, String code) {
        return new Fate.Answered(status, "<Error><Code>" + code + "</Code></Error>");
    }
}
