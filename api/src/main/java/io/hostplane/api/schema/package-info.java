/**
 * The annotations from which the CRDs' schemas are generated. A constraint can be put on a record, on a component, on a
 * list's item type, or on another annotation, which then stands for all that it carries.
 */
@NullMarked
package io.hostplane.api.schema;

import org.jspecify.annotations.NullMarked;
