package io.hostplane.support.network;

import io.hostplane.common.tenant.TenantProperties;
import java.util.List;
import java.util.stream.Stream;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.context.properties.source.ConfigurationPropertySources;
import org.springframework.core.env.SimpleCommandLinePropertySource;

/** The rule on a made-up management cluster. */
public final class Tenants {
    private static final ManagementNetwork NETWORK = new ManagementNetwork(
                    Destinations.parse("192.0.2.1/32"),
                    Destinations.parse("192.0.2.10/32", "192.0.2.11/32", "2001:db8::10/128"),
                    Destinations.parse("10.244.0.0/24", "10.244.1.0/24", "fd00:244::/64"),
                    List.of(),
                    List.of(),
                    List.of(),
                    false)
            .presuming(Destinations.parse("172.20.7.9/32"), Destinations.parse("10.96.0.1/32"));

    private Tenants() {}

    public static Destinations withoutIpv6(String... settings) {
        return new Destinations(
                destinations(settings).properties(),
                () -> ManagementNetwork.NONE.presuming(
                        Destinations.parse("172.20.7.9/32"), Destinations.parse("10.96.0.1/32")));
    }

    /** The settings are without their prefix. */
    public static Destinations destinations(String... settings) {
        String[] arguments = Stream.of(settings)
                .map(setting -> "--" + TenantProperties.PREFIX + setting)
                .toArray(String[]::new);
        Binder binder = new Binder(ConfigurationPropertySources.from(new SimpleCommandLinePropertySource(arguments)));
        return new Destinations(binder.bindOrCreate("hostplane.tenants", TenantProperties.class), () -> NETWORK);
    }
}
