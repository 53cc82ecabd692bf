/**
 * What the workloads beside an OpenShift control plane have in common, whichever service deploys them. Nothing here
 * makes a request.
 */
@NullMarked
package io.hostplane.support.workload;

import org.jspecify.annotations.NullMarked;
