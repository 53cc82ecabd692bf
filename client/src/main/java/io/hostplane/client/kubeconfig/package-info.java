/**
 * Reads kubeconfigs and connects by them as kubectl does. fabric8's own reading drops fields without a word, among them the user to
 * impersonate, and goes on anonymously when a credential plugin fails.
 */
@NullMarked
package io.hostplane.client.kubeconfig;

import org.jspecify.annotations.NullMarked;
