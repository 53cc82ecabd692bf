/** Values as HyperShift's Go programs print and hash them. Names and checksums that we share with those depend on every byte. */
@NullMarked
package io.hostplane.hostedcluster.hypershift.go;

import org.jspecify.annotations.NullMarked;
