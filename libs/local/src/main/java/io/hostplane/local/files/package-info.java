/** Files that hold keys and state: private, replaced atomically, and locked. */
@NullMarked
package io.hostplane.local.files;

import org.jspecify.annotations.NullMarked;
