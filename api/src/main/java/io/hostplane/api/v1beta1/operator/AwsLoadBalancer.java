package io.hostplane.api.v1beta1.operator;

import static java.lang.annotation.ElementType.RECORD_COMPONENT;
import static java.lang.annotation.ElementType.TYPE_USE;
import static java.lang.annotation.RetentionPolicy.RUNTIME;

import io.hostplane.api.schema.Doc;
import io.hostplane.api.schema.Format;
import io.hostplane.api.schema.Length;
import io.hostplane.api.schema.Matches;
import io.hostplane.api.schema.Model;
import io.hostplane.api.schema.OneOf;
import io.hostplane.api.schema.Pattern;
import io.hostplane.api.schema.Rule;
import io.hostplane.api.schema.Size;
import java.lang.annotation.Retention;
import java.lang.annotation.Target;
import java.util.List;
import org.jspecify.annotations.Nullable;

@Model("The settings of a router's load balancer in AWS.")
public record AwsLoadBalancer(
        @Doc("The kind of load balancer.") @OneOf({"Classic", "NLB"})
        String type,

        @Nullable Classic classicLoadBalancer,
        @Nullable Network networkLoadBalancer) {

    @Model("Settings of type Classic.")
    public record Classic(
            @Doc("How long a connection may be silent, such as 60s.") @Format("duration") @Nullable
            String connectionIdleTimeout,

            @Nullable Subnets subnets) {}

    @Model("Settings of type NLB.")
    @Rule(
            value = "!has(self.eipAllocations) || !has(self.subnets)"
                    + " || size(self.eipAllocations) == size(self.subnets.?ids.orValue([]))"
                    + " + size(self.subnets.?names.orValue([]))",
            message = "eipAllocations needs one item for each subnet")
    public record Network(
            @Nullable Subnets subnets,

            @Doc("Its elastic addresses.") @UpToTenDistinct @Nullable
            List<
                            @Length(min = 26, max = 26)
                            @Matches(
                                    value = "^eipalloc-[0-9a-fA-F]{17}$",
                                    message = "must be eipalloc- and 17 hexadecimal digits")
                            String>
                    eipAllocations,

            @Doc("Whether connections start with a PROXY header.") @OneOf({"TCP", "PROXY"}) @Nullable
            String protocol) {}

    @Model("The subnets that it is in.")
    @Rule(
            value = "size(self.?ids.orValue([])) + size(self.?names.orValue([])) in [1, 2, 3, 4, 5, 6, 7, 8, 9, 10]",
            message = "ids and names together must have 1 to 10 items")
    public record Subnets(
            @Doc("By ID.") @UpToTenDistinct @Nullable
            List<@Length(min = 24, max = 24) @Pattern("^subnet-[0-9A-Za-z]+$") String> ids,

            @Doc("By name.") @UpToTenDistinct @Nullable
            List<
                            @Length(min = 1, max = 256)
                            @Rule(
                                    value = "!self.matches('^subnet-|,')",
                                    message = "cannot start with subnet- or hold a comma")
                            String>
                    names) {}

    /** A short list without duplicates, which is still replaced as a whole. */
    @Retention(RUNTIME)
    @Target({RECORD_COMPONENT, TYPE_USE})
    @Size(max = 10)
    @Rule(value = "self.all(a, self.exists_one(b, a == b))", message = "cannot have duplicates")
    @interface UpToTenDistinct {}
}
