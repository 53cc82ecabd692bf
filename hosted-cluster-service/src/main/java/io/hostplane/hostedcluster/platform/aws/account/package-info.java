/** How AWS is reached. */
@NullMarked
package io.hostplane.hostedcluster.platform.aws.account;

import org.jspecify.annotations.NullMarked;
