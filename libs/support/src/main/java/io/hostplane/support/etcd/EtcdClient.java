package io.hostplane.support.etcd;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.hostplane.api.Reasons;
import io.hostplane.common.status.Problem;
import io.hostplane.common.tenant.TenantProperties;
import io.hostplane.pki.Credential;
import io.hostplane.pki.Tls;
import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.URI;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import javax.net.ssl.HostnameVerifier;
import javax.net.ssl.HttpsURLConnection;
import javax.net.ssl.SSLHandshakeException;
import javax.net.ssl.SSLSocketFactory;
import org.springframework.util.Assert;

/**
 * A client of one etcd member, through the JSON gateway that each version from 3.4 on has. Unlike a gRPC client it
 * keeps no thread, and reads keys as they arrive. Its methods block, and throw a {@link Problem} if etcd does not do as
 * asked.
 */
public final class EtcdClient {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final Duration CONNECTING = Duration.ofSeconds(2);
    private static final Duration BRIEF = Duration.ofSeconds(5);
    private static final Duration LONG = Duration.ofMinutes(5);
    private static final int MAX_ANSWER_BYTES = 64 << 10;
    private static final int FIRST_PAGE = 16;
    private static final int LARGEST_PAGE = 1024;
    private static final long PAGE_BYTES = 3 << 20;
    private static final HostnameVerifier ANY_NAME = (host, session) -> true;

    /** A key and its value. One with a lease, such as an Event's, expires. */
    @SuppressWarnings("ArrayRecordComponent") // It is only passed along.
    public record Entry(byte[] key, byte[] value, boolean leased) {}

    /** What a member says of itself, also without a quorum. The leader is "0" if it knows none. */
    public record Status(String id, String leader, long revision, long bytes, long bytesInUse) {
        public boolean leads() {
            return id.equals(leader);
        }

        /** The space that a defragmentation would give back. */
        public long unusedBytes() {
            return bytes - bytesInUse;
        }
    }

    /** A member of the cluster. Its name is empty until it has started. */
    public record Member(String id, String name, List<String> peerUrls) {}

    private interface Reader<T> {
        T read(InputStream answer) throws IOException;
    }

    private record Page(long bytes, Optional<byte[]> last, boolean more) {}

    private final String url;
    private final SSLSocketFactory sockets;
    private final boolean byAnyName;
    private final Runnable fence;

    private EtcdClient(String url, SSLSocketFactory sockets, boolean byAnyName, Runnable fence) {
        this.url = url;
        this.sockets = sockets;
        this.byAnyName = byAnyName;
        this.fence = fence;
    }

    /** The fence is run before each request, and throws to stop it. */
    public static EtcdClient of(String url, String authorityPem, Credential client, Runnable fence) {
        return new EtcdClient(url, Tls.cheapSockets(authorityPem, client), false, fence);
    }

    /** For a member that is asked at its pod's address, which no certificate names. Its CA must serve this one etcd alone. */
    public static EtcdClient ofPod(String url, String authorityPem, Credential client, Runnable fence) {
        return new EtcdClient(url, Tls.cheapSockets(authorityPem, client), true, fence);
    }

    /** A copy of this client that connects only to permitted addresses, for an endpoint that a tenant has named. */
    public EtcdClient onlyAt(Predicate<InetSocketAddress> permitted) {
        return new EtcdClient(url, new GuardedSockets(sockets, permitted), byAnyName, fence);
    }

    public Status status() {
        JsonNode status = call("maintenance/status", request(), BRIEF);
        return new Status(
                status.at("/header/member_id").asText("0"),
                status.path("leader").asText("0"),
                status.at("/header/revision").asLong(),
                status.path("dbSize").asLong(),
                status.path("dbSizeInUse").asLong());
    }

    /** The revision that a quorum agrees on. */
    public long revision() {
        return call("kv/range", request().put("key", new byte[] {0}), BRIEF)
                .at("/header/revision")
                .asLong();
    }

    public List<Member> members() {
        return call("cluster/member/list", request(), BRIEF)
                .path("members")
                .valueStream()
                .map(member -> new Member(
                        member.path("ID").asText(),
                        member.path("name").asText(),
                        member.path("peerURLs")
                                .valueStream()
                                .map(JsonNode::asText)
                                .toList()))
                .toList();
    }

    public void removeMember(String id) {
        call("cluster/member/remove", request().put("ID", id), BRIEF);
    }

    public void addMember(String peerUrl) {
        ObjectNode request = request();
        request.putArray("peerURLs").add(peerUrl);
        call("cluster/member/add", request, BRIEF);
    }

    /** The IDs of the members that have run out of space, for which all refuse writes. */
    public List<String> spaceAlarms() {
        return call("maintenance/alarm", request().put("action", "GET"), BRIEF)
                .path("alarms")
                .valueStream()
                .filter(alarm -> alarm.path("alarm").asText().equals("NOSPACE"))
                .map(alarm -> alarm.path("memberID").asText("0"))
                .toList();
    }

    /** Lets the members take writes again. */
    public void clearSpaceAlarms() {
        ObjectNode request = request().put("action", "DEACTIVATE").put("alarm", "NOSPACE");
        spaceAlarms().forEach(member -> call("maintenance/alarm", request.put("memberID", member), BRIEF));
    }

    /** The member serves no other request during the defragmentation. */
    public void defragment() {
        call("maintenance/defragment", request(), LONG);
    }

    /** Drops the history before the revision, unless that is done. */
    public void compact(long revision) {
        try {
            call("kv/compaction", request().put("revision", revision).put("physical", true), LONG);
        } catch (Problem refusal) {
            if (!refusal.message().contains("has been compacted")) {
                throw refusal;
            }
        }
    }

    /** Returns the lease's ID. */
    public String grantLease(Duration life) {
        return call("lease/grant", request().put("TTL", life.toSeconds()), BRIEF)
                .path("ID")
                .asText();
    }

    /** Writes the entries in one transaction, so no key may appear twice. Entries that had a lease get the given one. */
    public void put(List<Entry> entries, String lease) {
        ObjectNode request = request();
        for (Entry entry : entries) {
            request.withArray("/success")
                    .addObject()
                    .putObject("request_put")
                    .put("key", entry.key())
                    .put("value", entry.value())
                    .put("lease", entry.leased() ? lease : "0");
        }
        call("kv/txn", request, LONG);
    }

    public void delete(byte[] key) {
        call("kv/deleterange", request().put("key", key), LONG);
    }

    /** Whether there are keys under a prefix, which must end in a slash. */
    public boolean hasKeys(String prefix) {
        return call("kv/range", under(prefix).put("count_only", true), LONG)
                        .path("count")
                        .asLong()
                > 0;
    }

    /** Deletes the keys under a prefix that ends in a slash. */
    public void deleteAll(String prefix) {
        call("kv/deleterange", under(prefix), LONG);
    }

    /** Reads the keys under a prefix that ends in a slash, in their order, as they were at the revision. */
    public void scan(String prefix, long revision, Consumer<Entry> reader) {
        ObjectNode request = under(prefix).put("revision", revision);
        for (long limit = FIRST_PAGE; ; ) {
            Page page;
            try {
                page = send("kv/range", request.put("limit", limit), LONG, answer -> page(answer, reader));
            } catch (Problem refusal) {
                // The gateway of some etcd versions limits a response to 4 MiB.
                if (limit == 1 || !refusal.message().contains("larger than max")) {
                    throw refusal;
                }
                limit /= 2;
                continue;
            }
            if (!page.more()) {
                return;
            }
            byte[] last = page.last().orElseThrow();
            request.put("key", Arrays.copyOf(last, last.length + 1));
            // etcd builds a whole page in memory.
            limit = Math.max(1, Math.min(Math.min(limit * 2, LARGEST_PAGE), limit * PAGE_BYTES / (page.bytes() + 1)));
        }
    }

    @Override
    public String toString() {
        return url;
    }

    private static Page page(InputStream answer, Consumer<Entry> reader) throws IOException {
        long bytes = 0;
        byte[] last = null;
        boolean more = false;
        try (JsonParser json = JSON.createParser(answer)) {
            json.nextToken();
            for (String field = json.nextFieldName(); field != null; field = json.nextFieldName()) {
                json.nextToken();
                switch (field) {
                    case "more" -> more = json.getBooleanValue();
                    case "kvs" -> {
                        while (json.nextToken() == JsonToken.START_OBJECT) {
                            Entry entry = entry(json);
                            bytes += entry.value().length;
                            last = entry.key();
                            reader.accept(entry);
                        }
                    }
                    default -> json.skipChildren();
                }
            }
        }
        return new Page(bytes, Optional.ofNullable(last), more);
    }

    private static Entry entry(JsonParser json) throws IOException {
        byte[] key = {};
        byte[] value = {};
        boolean leased = false;
        for (String field = json.nextFieldName(); field != null; field = json.nextFieldName()) {
            json.nextToken();
            switch (field) {
                case "key" -> key = json.getBinaryValue();
                case "value" -> value = json.getBinaryValue();
                case "lease" -> leased = !json.getText().equals("0");
                default -> json.skipChildren();
            }
        }
        return new Entry(key, value, leased);
    }

    private static ObjectNode under(String prefix) {
        // Without the slash, the range for /a would include the keys under /ab.
        Assert.isTrue(prefix.length() > 1 && prefix.endsWith("/"), "A prefix must end in a slash: " + prefix);
        byte[] end = prefix.getBytes(UTF_8);
        end[end.length - 1]++;
        return request().put("key", prefix.getBytes(UTF_8)).put("range_end", end);
    }

    private static ObjectNode request() {
        return JSON.createObjectNode();
    }

    private JsonNode call(String method, JsonNode request, Duration timeout) {
        return send(method, request, timeout, EtcdClient::readAnswer);
    }

    static JsonNode readAnswer(InputStream answer) throws IOException {
        return JSON.readTree(answer.readNBytes(MAX_ANSWER_BYTES));
    }

    private <T> T send(String method, JsonNode request, Duration timeout, Reader<T> reader) {
        fence.run();
        try {
            HttpsURLConnection connection = (HttpsURLConnection)
                    URI.create(url + "/v3/" + method).toURL().openConnection(Proxy.NO_PROXY);
            connection.setSSLSocketFactory(sockets);
            if (byAnyName) {
                connection.setHostnameVerifier(ANY_NAME);
            }
            connection.setInstanceFollowRedirects(false);
            connection.setConnectTimeout((int) CONNECTING.toMillis());
            connection.setReadTimeout((int) timeout.toMillis());
            connection.setRequestProperty("Content-Type", "application/json");
            connection.setDoOutput(true);
            JSON.writeValue(connection.getOutputStream(), request);
            if (connection.getResponseCode() != HttpURLConnection.HTTP_OK) {
                String complaint = complaint(connection);
                Problem failure = failure("refuses %s: %s".formatted(method, complaint));
                // etcd's own clients know this error by its text too: its gRPC code also stands for too many requests.
                throw complaint.contains("database space exceeded")
                        ? new Problem(Reasons.ETCD_FULL, failure.message())
                        : failure;
            }
            try (InputStream answer = connection.getInputStream()) {
                return reader.read(answer);
            }
        } catch (GuardedSockets.Refusal e) {
            throw failure("is not asked: it leads to the management cluster, or to a link-local or loopback address."
                    + " Correct spec.etcd.unmanaged.endpoint, or have an administrator add the address to "
                    + TenantProperties.PREFIX + "allowed-ranges");
        } catch (SSLHandshakeException e) {
            throw failure("fails the TLS handshake");
        } catch (IOException e) {
            throw failure("does not answer");
        }
    }

    private static String complaint(HttpsURLConnection connection) throws IOException {
        String code = "HTTP " + connection.getResponseCode();
        try (InputStream body = connection.getErrorStream()) {
            return body == null ? code : readAnswer(body).path("message").asText(code);
        } catch (JsonProcessingException e) {
            return code + ", so its gRPC gateway may be off";
        }
    }

    private Problem failure(String what) {
        return new Problem(Reasons.ETCD_UNREACHABLE, "etcd at %s %s.".formatted(url, what));
    }
}
