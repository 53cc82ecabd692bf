package io.hostplane.api.v1beta1;

import static java.lang.annotation.ElementType.RECORD_COMPONENT;
import static java.lang.annotation.ElementType.TYPE_USE;
import static java.lang.annotation.RetentionPolicy.RUNTIME;

import io.hostplane.api.schema.Rule;
import java.lang.annotation.Retention;
import java.lang.annotation.Target;

/** The rules that a cluster's spec and its control plane's have in common. */
@Retention(RUNTIME)
@Target({RECORD_COMPONENT, TYPE_USE})
@Rule(
        value = "size(self.services) >= (self.platform.type == 'IBMCloud' ? 3 : 4)",
        message = "services needs APIServer, Ignition, Konnectivity and OAuthServer")
@Rule(
        value = "!self.?operatorConfiguration.clusterNetworkOperator.disableMultiNetwork.orValue(false)"
                + " || self.?networking.networkType.orValue('') == 'Other'",
        message = "disableMultiNetwork needs networking.networkType: Other")
@interface ClusterRules {}
