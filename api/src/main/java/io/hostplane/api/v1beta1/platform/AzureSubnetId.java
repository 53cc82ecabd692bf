package io.hostplane.api.v1beta1.platform;

import static java.lang.annotation.ElementType.RECORD_COMPONENT;
import static java.lang.annotation.ElementType.TYPE_USE;
import static java.lang.annotation.RetentionPolicy.RUNTIME;

import io.hostplane.api.schema.Immutable;
import io.hostplane.api.schema.Length;
import io.hostplane.api.schema.Matches;
import io.hostplane.api.schema.Rule;
import java.lang.annotation.Retention;
import java.lang.annotation.Target;

/** The ID of a subnet. */
@Retention(RUNTIME)
@Target({RECORD_COMPONENT, TYPE_USE})
@Length(min = 1, max = 355)
@Immutable
@AzureResourceId
@Matches(
        value = "^/subscriptions/[^/]*/resourceGroups/[^/]*/providers/Microsoft.Network"
                + "/virtualNetworks/[^/]*/subnets/[^/]*$",
        message = "must be /subscriptions/<id>/resourceGroups/<group>/providers/Microsoft.Network"
                + "/virtualNetworks/<network>/subnets/<subnet>")
@Rule(
        value = "self.split('/')[8].matches(r'[\\w.-]{2}') && !self.split('/')[8].matches('[.-]$')",
        message = "must name a network of two characters or more, which cannot end in a dot or dash")
@Rule(
        value = "self.split('/')[10].matches('[a-zA-Z0-9]') && !self.matches('[.-]$')",
        message = "must name a subnet, which cannot end in a dot or dash")
public @interface AzureSubnetId {}
