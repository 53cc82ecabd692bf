package io.hostplane.hostedcluster.flavour.openshift.etcd;

import io.hostplane.common.Checks;
import java.time.Duration;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.util.unit.DataSize;

/**
 * How OpenShift clusters' etcd is looked after, with {@code hostplane.openshift.etcd-recovery}.
 *
 * @param interval How often each etcd is checked. During a replacement, five times as often.
 * @param patience How long a crashing member's pod must have been unready before the member is replaced.
 * @param timeout After this long, an unfinished replacement is reported as failed.
 * @param coolDown How long after a replacement no further one begins.
 * @param defragmentAbove The unused space from which a member is defragmented, if that is half of its database too.
 */
@ConfigurationProperties(prefix = "hostplane.openshift-etcd", ignoreUnknownFields = false)
public record EtcdProperties(
        @DefaultValue("1m") Duration interval,
        @DefaultValue("2m") Duration patience,
        @DefaultValue("15m") Duration timeout,
        @DefaultValue("1h") Duration coolDown,
        @DefaultValue("100MB") DataSize defragmentAbove) {

    public EtcdProperties {
        Checks.requireAtLeast(Duration.ofMillis(250), interval, "hostplane.openshift-etcd.interval");
        Checks.requireAtLeast(Duration.ofSeconds(1), patience, "hostplane.openshift-etcd.patience");
        Checks.requireAtLeast(patience, timeout, "hostplane.openshift-etcd.timeout");
        Checks.requireAtLeast(Duration.ofSeconds(1), coolDown, "hostplane.openshift-etcd.cool-down");
        Checks.require(
                defragmentAbove.toMegabytes() >= 1,
                "hostplane.openshift-etcd.defragment-above must be at least 1MB. Give a unit, as in 100MB.");
    }

    Duration intervalWhileReplacing() {
        return interval.dividedBy(5);
    }
}
