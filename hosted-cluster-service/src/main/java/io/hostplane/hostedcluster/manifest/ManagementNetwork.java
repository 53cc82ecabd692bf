package io.hostplane.hostedcluster.manifest;

import java.util.List;

/**
 * The management cluster's addresses, as CIDRs. Only OpenShift publishes its pods' and Services' ranges.
 *
 * @param openShift whether its DNS is OpenShift's, which listens on another port
 */
public record ManagementNetwork(List<String> apiServers, List<String> pods, List<String> services, boolean openShift) {}
