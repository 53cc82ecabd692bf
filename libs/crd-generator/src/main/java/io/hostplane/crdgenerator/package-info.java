/** Generates the chart's CRDs from the model, when {@code GeneratedFilesTest} runs. */
@NullMarked
package io.hostplane.crdgenerator;

import org.jspecify.annotations.NullMarked;
