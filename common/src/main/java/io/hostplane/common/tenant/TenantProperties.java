package io.hostplane.common.tenant;

import io.hostplane.api.contract.Names;
import io.hostplane.api.value.Cidr;
import io.hostplane.common.Checks;
import io.hostplane.common.settings.WrongSetting;
import java.util.List;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * What a cluster's owner may choose and reach.
 *
 * @param allowedRepositories The registries, or paths in them, that an OpenShift cluster's releases, mirrors and annotations may name. The entry any allows all.
 * @param allowedPriorityClasses The PriorityClasses that a cluster's annotations may name, besides the usual three and those of the sizes. The entry any allows all but Kubernetes' own.
 * @param allowedTolerations The keys of the taints that a cluster may tolerate. The entry any allows all.
 * @param allowPrivileged Whether an OpenShift cluster's namespace may get the Pod Security level privileged.
 * @param allowedRanges IP addresses and ranges that control planes and tenants' URLs may reach, although they are the management cluster's, link-local or loopback.
 * @param allowedNamespaces Namespaces of the management cluster whose pods control planes may reach.
 * @param closedRanges Further IP addresses and ranges that control planes and tenants' URLs may not reach, such as the nodes' subnet.
 */
@ConfigurationProperties(prefix = "hostplane.tenants", ignoreUnknownFields = false)
public record TenantProperties(
        @DefaultValue(AllowedRepositories.DEFAULT) List<String> allowedRepositories,
        @DefaultValue List<String> allowedPriorityClasses,
        @DefaultValue List<String> allowedTolerations,
        @DefaultValue("false") boolean allowPrivileged,
        @DefaultValue List<String> allowedRanges,
        @DefaultValue List<String> allowedNamespaces,
        @DefaultValue List<String> closedRanges) {
    public static final String PREFIX = "hostplane.tenants.";

    public TenantProperties {
        allowedRepositories = AllowedRepositories.ofProperty(allowedRepositories, PREFIX + "allowed-repositories")
                .prefixes();
        ranges(allowedRanges, "allowed-ranges");
        ranges(closedRanges, "closed-ranges");
        allowedNamespaces.forEach(name -> Checks.require(
                Names.isName(name),
                "%sallowed-namespaces has \"%s\". Write the name of a namespace.".formatted(PREFIX, name)));
    }

    public boolean allowsPriorityClass(String name) {
        return lists(allowedPriorityClasses, name);
    }

    /** The empty key tolerates every taint, and so is allowed only by the entry {@code any}. */
    public boolean allowsToleration(String key) {
        return lists(allowedTolerations, key);
    }

    public List<Cidr> allowed() {
        return ranges(allowedRanges, "allowed-ranges");
    }

    public List<Cidr> closed() {
        return ranges(closedRanges, "closed-ranges");
    }

    private static boolean lists(List<String> entries, String name) {
        return entries.stream()
                .anyMatch(entry ->
                        entry.equalsIgnoreCase(AllowedRepositories.ANY) || (entry.equals(name) && !name.isEmpty()));
    }

    private static List<Cidr> ranges(List<String> texts, String property) {
        return texts.stream()
                .map(text -> Cidr.ofRangeOrAddress(text.strip())
                        .orElseThrow(() -> new WrongSetting(
                                "%s%s has \"%s\". Write an IP address, or a range such as 192.0.2.0/24."
                                        .formatted(PREFIX, property, text))))
                .toList();
    }
}
