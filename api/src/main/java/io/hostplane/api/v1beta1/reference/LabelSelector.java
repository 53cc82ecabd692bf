package io.hostplane.api.v1beta1.reference;

import io.hostplane.api.schema.Atomic;
import io.hostplane.api.schema.Doc;
import io.hostplane.api.schema.Model;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

@Model("Selects objects by their labels. All parts must hold.")
@Atomic
public record LabelSelector(
        @Doc("Labels with their exact values.") @Nullable Map<String, String> matchLabels,
        @Doc("Other demands on labels.") @Nullable List<Requirement> matchExpressions) {

    @Model("A demand on one label.")
    public record Requirement(
            @Doc("The label.") String key,
            @Doc("In, NotIn, Exists or DoesNotExist.") String operator,
            @Doc("The values, for In and NotIn.") @Nullable List<String> values) {}
}
