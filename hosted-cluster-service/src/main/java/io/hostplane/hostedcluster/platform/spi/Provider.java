package io.hostplane.hostedcluster.platform.spi;

import io.fabric8.kubernetes.api.model.PodSpec;
import io.fabric8.kubernetes.api.model.rbac.PolicyRule;
import io.hostplane.hostedcluster.flavour.openshift.manifest.ImageChoice;
import java.util.List;

/**
 * A platform's Cluster API controller.
 *
 * @param rules what it needs besides what every provider may do
 */
public record Provider(PodSpec pod, ImageChoice image, List<PolicyRule> rules) {}
