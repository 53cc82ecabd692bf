package io.hostplane.api.value;

/** A version of IP. */
public enum IpFamily {
    IPV4("IPv4"),
    IPV6("IPv6");

    private final String spelling;

    IpFamily(String spelling) {
        this.spelling = spelling;
    }

    /** As Kubernetes spells it. */
    @Override
    public String toString() {
        return spelling;
    }
}
