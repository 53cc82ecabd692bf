/** How AWS is reached. The SDK is never left to find a region or credentials, since its search ends at the instance metadata service. */
@NullMarked
package io.hostplane.hostedcluster.aws;

import org.jspecify.annotations.NullMarked;
