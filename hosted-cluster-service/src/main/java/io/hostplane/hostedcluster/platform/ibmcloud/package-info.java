/** Clusters on IBM Cloud, whose workers the managed service provides. */
@NullMarked
package io.hostplane.hostedcluster.platform.ibmcloud;

import org.jspecify.annotations.NullMarked;
