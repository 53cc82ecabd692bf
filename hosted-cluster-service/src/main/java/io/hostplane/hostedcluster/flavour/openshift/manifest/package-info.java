/** The static resources, and the parts that platforms and payloads build their objects from. No client. */
@NullMarked
package io.hostplane.hostedcluster.flavour.openshift.manifest;

import org.jspecify.annotations.NullMarked;
