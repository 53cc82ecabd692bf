package io.hostplane.api.v1beta1;

import io.hostplane.api.schema.Doc;
import io.hostplane.api.schema.Length;
import io.hostplane.api.schema.Matches;
import io.hostplane.api.schema.Model;

@Model("A release to run.")
public record Release(
        @Doc("A kube-apiserver image tagged vX.Y.Z, or an OpenShift release payload.")
        @Length(min = 1, max = 253)
        @Matches(value = "^\\w\\S+$", message = "must be an image reference, without white space")
        String image) {}
