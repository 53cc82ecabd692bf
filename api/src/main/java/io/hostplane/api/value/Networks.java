package io.hostplane.api.value;

import static java.util.Objects.requireNonNullElse;

import io.hostplane.api.v1beta1.Networking;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** A guest's address ranges, known to be usable together. */
public record Networks(List<PodNetwork> pods, List<Cidr> services, boolean allocateNodeRanges) {
    /** The controller manager keeps one bit per node range, and refuses more than 2^16 of them. */
    private static final int MAX_NODE_RANGE_BITS = 16;

    private record Field(String path, Cidr range) {}

    /** Throws {@link IllegalArgumentException}, naming the field, for ranges that no cluster could run on. */
    public static Networks of(Networking spec) {
        List<Field> pods = parse(
                "clusterNetwork",
                spec.clusterNetwork().stream().map(Networking.PodRange::cidr).toList());
        List<Field> services = parse("serviceNetwork", cidrs(spec.serviceNetwork()));
        List<Field> machines = parse("machineNetwork", cidrs(requireNonNullElse(spec.machineNetwork(), List.of())));
        requireDisjoint(
                Stream.of(pods, services, machines).flatMap(List::stream).toList());
        services.forEach(Networks::requireRoomForServices);

        boolean allocate = spec.allocateNodeCIDRs() == Networking.Allocation.ENABLED;
        List<PodNetwork> podNetworks = new ArrayList<>();
        for (int i = 0; i < pods.size(); i++) {
            Field field = pods.get(i);
            Integer given = spec.clusterNetwork().get(i).hostPrefix();
            int nodePrefix = given == null || given == 0 ? defaultNodePrefix(field.range) : given;
            if (allocate) {
                requireDivisible(field, nodePrefix);
            }
            podNetworks.add(new PodNetwork(field.range, nodePrefix));
        }
        return new Networks(
                List.copyOf(podNetworks), services.stream().map(Field::range).toList(), allocate);
    }

    /** Returns the address of the guest's DNS in each service range: the tenth as in kubeadm, or the sixth if the range has only eight. */
    public List<String> dnsAddresses() {
        return services.stream()
                .map(range -> range.host(range.addressLength() - range.prefixLength() > 3 ? 10 : 6))
                .toList();
    }

    private static List<String> cidrs(List<Networking.Range> ranges) {
        return ranges.stream().map(Networking.Range::cidr).toList();
    }

    private static List<Field> parse(String name, List<String> texts) {
        List<Field> fields = new ArrayList<>();
        for (String text : texts) {
            String path = "spec.networking.%s[%d]".formatted(name, fields.size());
            fields.add(new Field(
                    path,
                    Cidr.parse(text)
                            .orElseThrow(() -> invalid("%s (%s) is not a CIDR such as 10.132.0.0/14", path, text))));
        }
        if (fields.size() == 2
                && fields.get(0).range.isIpv6() == fields.get(1).range.isIpv6()) {
            throw invalid(
                    "spec.networking.%s has two ranges of one IP family, but takes one IPv4 and one IPv6 range", name);
        }
        return fields;
    }

    private static void requireDisjoint(List<Field> fields) {
        for (int i = 0; i < fields.size(); i++) {
            Field first = fields.get(i);
            for (Field second : fields.subList(i + 1, fields.size())) {
                if (first.range.overlaps(second.range)) {
                    throw invalid("%s (%s) overlaps %s (%s)", first.path, first.range, second.path, second.range);
                }
            }
        }
    }

    private static void requireRoomForServices(Field field) {
        int longest = field.range.addressLength() - 3;
        if (field.range.prefixLength() > longest) {
            throw invalid("%s (%s) is too small: it must be /%d or larger", field.path, field.range, longest);
        }
    }

    private static int defaultNodePrefix(Cidr range) {
        int usual = range.isIpv6() ? 64 : 24;
        return Math.min(Math.max(usual, range.prefixLength()), range.prefixLength() + MAX_NODE_RANGE_BITS);
    }

    private static void requireDivisible(Field field, int nodePrefix) {
        int shortest = field.range.prefixLength();
        int longest = Math.min(shortest + MAX_NODE_RANGE_BITS, field.range.addressLength());
        if (nodePrefix < shortest || nodePrefix > longest) {
            throw invalid(
                    "%s.hostPrefix is %d, but must be from %d to %d for %s",
                    field.path, nodePrefix, shortest, longest, field.range);
        }
    }

    @SuppressWarnings("AnnotateFormatMethod")
    private static IllegalArgumentException invalid(String format, Object... values) {
        return new WrongRange(format.formatted(values));
    }

    /** Reports an unusable range. Its message includes the fix for a cluster that already exists. */
    public static final class WrongRange extends IllegalArgumentException {
        private final String fault;

        private WrongRange(String fault) {
            super(
                    fault
                            + ". A range cannot be changed once set: remove it if it was added later, or else create the cluster again.");
            this.fault = fault;
        }

        /** What is wrong, without a fix and without a full stop. */
        public String fault() {
            return fault;
        }
    }
}
