/** Clients of AWS and of S3 stores. A service that uses them brings the SDK itself. */
@NullMarked
package io.hostplane.support.aws;

import org.jspecify.annotations.NullMarked;
