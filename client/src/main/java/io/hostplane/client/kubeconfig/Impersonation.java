package io.hostplane.client.kubeconfig;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** A user's {@code as} fields, as the headers that every request carries. */
final class Impersonation {
    private Impersonation() {}

    static List<Map.Entry<String, String>> headers(Entry user) {
        List<Map.Entry<String, String>> headers = new ArrayList<>();
        user.text("as-uid").ifPresent(uid -> headers.add(Map.entry("Impersonate-Uid", uid)));
        user.texts("as-groups").forEach(group -> headers.add(Map.entry("Impersonate-Group", group)));
        Entry extra = user.part("as-user-extra");
        extra.fields().fieldNames().forEachRemaining(key -> {
            String name = "Impersonate-Extra-" + URLEncoder.encode(key, UTF_8).replace("+", "%20");
            extra.texts(key).forEach(value -> headers.add(Map.entry(name, value)));
        });
        if (!headers.isEmpty() && user.text("as").isEmpty()) {
            throw user.wrong("has as-uid, as-groups or as-user-extra without as. Name the user to impersonate.");
        }
        user.text("as").ifPresent(name -> headers.add(Map.entry("Impersonate-User", name)));
        if (!headers.stream().map(Map.Entry::getValue).allMatch(Credentials::fitsInHeader)) {
            throw user.wrong(
                    "has a value in as, as-uid, as-groups or as-user-extra that is not printable ASCII. Hostplane cannot send it.");
        }
        return List.copyOf(headers);
    }
}
