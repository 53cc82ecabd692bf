package io.hostplane.api.value;

import inet.ipaddr.IPAddress;
import inet.ipaddr.IPAddressString;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A DNS name or an IP address, in one spelling. */
public final class Host {
    private static final Pattern IP =
            Pattern.compile("(0|[1-9]\\d{0,2})(\\.(0|[1-9]\\d{0,2})){3}|[0-9a-f]*:[0-9a-f:]+");
    private static final Pattern NAME =
            Pattern.compile("([a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?\\.)*(?!\\d+$)[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?");
    private static final int MAX_LENGTH = 253;

    private final String text;
    private final @Nullable IPAddress address;

    private Host(String text, @Nullable IPAddress address) {
        this.text = text;
        this.address = address;
    }

    /** Parses a host without a DNS lookup. Letter case, spaces, a final dot and brackets around an IPv6 address make no difference. */
    public static Optional<Host> parse(String text) {
        String plain = text.strip()
                .toLowerCase(Locale.ROOT)
                .replaceFirst("^\\[(.*:.*)]$", "$1")
                .replaceFirst("\\.$", "");
        if (IP.matcher(plain).matches()) {
            return Optional.ofNullable(new IPAddressString(plain).getAddress())
                    .filter(address -> !address.isZero())
                    .map(address -> new Host(address.toCanonicalString(), address));
        }
        return plain.length() <= MAX_LENGTH && NAME.matcher(plain).matches()
                ? Optional.of(new Host(plain, null))
                : Optional.empty();
    }

    /** Empty for a DNS name. */
    public Optional<IpFamily> family() {
        return Optional.ofNullable(address).map(ip -> ip.isIPv6() ? IpFamily.IPV6 : IpFamily.IPV4);
    }

    public boolean isLoopback() {
        return address == null ? text.equals("localhost") : address.isLoopback();
    }

    /** Whether other machines could reach this host by it. A loopback address, for example, is not routable. */
    public boolean isRoutable() {
        return !isLoopback() && (address == null || !(address.isLinkLocal() || address.isMulticast()));
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Host host && text.equals(host.text);
    }

    @Override
    public int hashCode() {
        return text.hashCode();
    }

    @Override
    public String toString() {
        return text;
    }
}
