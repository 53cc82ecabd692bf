/** Work in the clusters that hosts join, done off the workers' threads. */
@NullMarked
package io.hostplane.bmac.spoke;

import org.jspecify.annotations.NullMarked;
