package io.hostplane.guestconfig.openshift;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.hostplane.guestconfig.openshift.inputs.GuestInputs;
import io.hostplane.guestconfig.openshift.inputs.JsonFields;
import io.hostplane.guestconfig.plan.Bundle;
import io.hostplane.guestconfig.plan.Plan;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Plans the alerts that warn the guest's admin of APIs which an upgrade would remove. */
final class Alerts {
    private static final Pattern KUBERNETES = Pattern.compile("v?1\\.(\\d{1,4})\\b.*");

    private Alerts() {}

    static void plan(GuestInputs inputs, Plan plan) {
        Matcher version =
                KUBERNETES.matcher(inputs.release().componentVersions().getOrDefault("kubernetes", ""));
        ObjectNode rules = Bundle.load(Alerts.class, "alerts").get("PrometheusRule");
        // The first rule looks one release ahead, and the second two.
        for (int ahead = 1; ahead <= 2; ahead++) {
            String releases = version.matches() ? following(Integer.parseInt(version.group(1)), ahead) : ".+";
            JsonFields.put(rules, "/spec/groups/0/rules/" + (ahead - 1) + "/expr", inUse(releases));
        }
        plan.apply(rules);
    }

    private static String following(int minor, int count) {
        return IntStream.rangeClosed(minor + 1, minor + count)
                .mapToObj(next -> "1[.]" + next)
                .collect(joining("|"));
    }

    /** Kubernetes' own controllers list every API that there is, so their requests do not count. */
    private static String inUse(String releases) {
        return "group by (group, version, resource, removed_release) (apiserver_requested_deprecated_apis{removed_release=~\""
                + releases + "\"})"
                + " and on (group, version, resource)"
                + " rate(apiserver_request_total{system_client!~\"kube-controller-manager|cluster-policy-controller\"}[4h]) > 0";
    }
}
