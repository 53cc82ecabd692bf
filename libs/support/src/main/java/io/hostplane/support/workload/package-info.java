/** What the workloads beside an OpenShift control plane have in common, whichever service deploys them. No client. */
@NullMarked
package io.hostplane.support.workload;

import org.jspecify.annotations.NullMarked;
