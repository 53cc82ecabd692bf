package io.hostplane.common.cloud;

import org.jspecify.annotations.Nullable;
import org.springframework.boot.autoconfigure.AutoConfigurationImportFilter;
import org.springframework.boot.autoconfigure.AutoConfigurationMetadata;
import org.springframework.util.ClassUtils;

/**
 * Leaves out all of Spring Cloud's auto-configuration but the pod's health and info. The rest would slow the start down,
 * for a second Kubernetes client and for refreshing beans. An application that brings Spring Cloud itself keeps it all.
 */
final class CloudAutoConfigurationFilter implements AutoConfigurationImportFilter {
    private static final String CLOUD = "org.springframework.cloud.";
    private static final String HEALTH_AND_INFO = CLOUD + "kubernetes.fabric8.Fabric8ActuatorConfiguration";

    /** A class of spring-cloud-commons, which every Spring Cloud starter has and this starter excludes. */
    private static final String COMMONS = CLOUD + "client.ServiceInstance";

    @Override
    public boolean[] match(@Nullable String[] names, AutoConfigurationMetadata metadata) {
        boolean keepAll = ClassUtils.isPresent(COMMONS, null);
        boolean[] matches = new boolean[names.length];
        for (int i = 0; i < names.length; i++) {
            String name = String.valueOf(names[i]);
            matches[i] = keepAll || !name.startsWith(CLOUD) || name.equals(HEALTH_AND_INFO);
        }
        return matches;
    }
}
