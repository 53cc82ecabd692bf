package io.hostplane.text;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;

/** fabric8's mapping of Kubernetes objects. It is shared, because each instance inspects every class again, which costs time and megabytes. */
public class KubernetesJson extends KubernetesSerialization {
    public static final KubernetesSerialization SHARED = new KubernetesJson(new ObjectMapper());

    protected KubernetesJson(ObjectMapper mapper) {
        super(mapper, true);
    }

    @Override
    protected final void configureMapper(ObjectMapper mapper) {
        // This module wraps every property, for the placeholders of OpenShift's templates.
        getUnmatchedFieldTypeModule().setSerializerModifier(null).setDeserializerModifier(null);
        super.configureMapper(mapper);
    }
}
