/** What a kubelet would do with a workload, for tests that have none. */
@NullMarked
package io.hostplane.testing.pod;

import org.jspecify.annotations.NullMarked;
