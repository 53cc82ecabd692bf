package io.hostplane.api.value;

import inet.ipaddr.IPAddress;
import inet.ipaddr.IPAddressString;
import java.util.Optional;
import java.util.regex.Pattern;

/** An IPv4 or IPv6 range. Host bits in the text are dropped, as Kubernetes drops them. */
public final class Cidr {
    // The library also reads wildcards, ranges and octal parts, which Kubernetes refuses.
    private static final Pattern SYNTAX =
            Pattern.compile("((0|[1-9]\\d{0,2})(\\.(0|[1-9]\\d{0,2})){3}|[0-9a-fA-F]*:[0-9a-fA-F:]+)/\\d{1,3}");

    private final IPAddress block;

    private Cidr(IPAddress block) {
        this.block = block;
    }

    public static Optional<Cidr> parse(String text) {
        if (!SYNTAX.matcher(text).matches()) {
            return Optional.empty();
        }
        return Optional.ofNullable(new IPAddressString(text).getAddress())
                .map(address -> new Cidr(address.toPrefixBlock()));
    }

    public boolean isIpv6() {
        return block.isIPv6();
    }

    public IpFamily family() {
        return isIpv6() ? IpFamily.IPV6 : IpFamily.IPV4;
    }

    public int prefixLength() {
        return block.getNetworkPrefixLength();
    }

    /** 32 or 128. */
    public int addressLength() {
        return block.getBitCount();
    }

    public boolean overlaps(Cidr other) {
        return block.contains(other.block) || other.block.contains(block);
    }

    /** Never a DNS name. */
    public boolean contains(Host host) {
        return host.family().isPresent() && block.contains(new IPAddressString(host.toString()).getAddress());
    }

    /** The first address after the network's own. In a service range, the {@code kubernetes} Service has it. */
    public String firstHost() {
        return host(1);
    }

    /** The address that lies so many after the network's own. */
    public String host(int offset) {
        return block.getLower().withoutPrefixLength().increment(offset).toCanonicalString();
    }

    @Override
    public String toString() {
        return block.toCanonicalString();
    }
}
