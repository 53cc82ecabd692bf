package io.hostplane.hostedcluster.platform.aws;

import static java.util.Objects.requireNonNullElse;

import io.hostplane.api.v1beta1.machine.AwsMachines;
import io.hostplane.api.v1beta1.platform.AwsPlatform;
import io.hostplane.common.status.Problem;
import io.hostplane.common.status.Verdict;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;

/**
 * The tags of a pool's instances.
 *
 * @param refused the keys to which the pool gives another value than the cluster, which does not allow that
 */
record AwsTags(SortedMap<String, String> tags, SortedSet<String> refused) {
    private static final String CONFLICT = "AWSResourceTagConflict";

    static AwsTags of(AwsPlatform cluster, AwsMachines pool) {
        SortedMap<String, String> tags = new TreeMap<>();
        Map<String, Boolean> open = new HashMap<>();
        for (AwsPlatform.Tag tag : requireNonNullElse(cluster.resourceTags(), List.<AwsPlatform.Tag>of())) {
            tags.put(tag.key(), tag.value());
            open.put(tag.key(), "Allow".equals(tag.overridePolicy()));
        }
        SortedSet<String> refused = new TreeSet<>();
        for (AwsMachines.Tag tag : requireNonNullElse(pool.resourceTags(), List.<AwsMachines.Tag>of())) {
            if (open.getOrDefault(tag.key(), true)) {
                tags.put(tag.key(), tag.value());
            } else if (!tag.value().equals(tags.get(tag.key()))) {
                refused.add(tag.key());
            }
        }
        return new AwsTags(tags, refused);
    }

    Verdict verdict() {
        if (refused.isEmpty()) {
            return Verdict.neutral(CONFLICT, false, "NoTagConflict", "All of the pool's tags are applied.");
        }
        return Verdict.bad(
                CONFLICT,
                true,
                new Problem(
                        "TagConflictDetected",
                        "The cluster's values win over spec.platform.aws.resourceTags for: %s. Remove these from the pool, or give the cluster's tags overridePolicy Allow."
                                .formatted(String.join(", ", refused))));
    }
}
