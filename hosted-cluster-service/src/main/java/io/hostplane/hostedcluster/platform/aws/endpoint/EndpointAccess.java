package io.hostplane.hostedcluster.platform.aws.endpoint;

import static java.util.stream.Collectors.toSet;

import io.hostplane.api.Metadata;
import io.hostplane.api.v1beta1.HostedCluster;
import io.hostplane.api.v1beta1.NodePool;
import io.hostplane.api.v1beta1.machine.AwsMachines;
import io.hostplane.api.v1beta1.platform.AwsPlatform;
import io.hostplane.api.v1beta1.platform.AwsResource;
import io.hostplane.common.status.Problem;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Who may connect to a cluster's endpoint services, and from where. */
final class EndpointAccess {
    private static final Pattern ROLE = Pattern.compile("(arn:[-a-z]+:iam::\\d+:role/)(?:.*/)?([^/]+)");

    private static final int MAX_SUBNETS = 10;

    private EndpointAccess() {}

    /** Throws a {@link Problem} for an invalid ARN. The role's path is dropped, because AWS names a principal without it. */
    static Set<String> principals(HostedCluster cluster) {
        Optional<AwsPlatform> aws =
                Optional.ofNullable(cluster.getSpec().platform().aws());
        Matcher role = ROLE.matcher(
                aws.map(it -> it.rolesRef().controlPlaneOperatorARN().strip()).orElse(""));
        if (!role.matches()) {
            throw new Problem(
                    EndpointServices.ERROR,
                    "spec.platform.aws.rolesRef.controlPlaneOperatorARN of %s is no role's ARN. Write it like arn:aws:iam::123456789012:role/name."
                            .formatted(Metadata.describe(cluster)));
        }
        return Stream.concat(
                        Stream.of(role.group(1) + role.group(2)),
                        aws.map(AwsPlatform::additionalAllowedPrincipals).orElse(List.of()).stream()
                                .map(String::strip))
                .filter(principal -> !principal.isEmpty())
                .collect(toSet());
    }

    static void requireFewEnough(HostedCluster cluster, List<String> subnets) {
        if (subnets.size() > MAX_SUBNETS) {
            throw new Problem(
                    EndpointServices.ERROR,
                    "The NodePools of %s are in %d subnets, and spec.subnetIDs takes %d. Use fewer."
                            .formatted(Metadata.describe(cluster), subnets.size(), MAX_SUBNETS));
        }
    }

    static List<String> subnets(HostedCluster cluster, List<NodePool> poolsOfItsNamespace) {
        return poolsOfItsNamespace.stream()
                .flatMap(pool -> Stream.ofNullable(pool.getSpec()))
                .filter(pool -> pool.clusterName().equals(cluster.getMetadata().getName()))
                .flatMap(pool ->
                        Optional.ofNullable(pool.platform().aws())
                                .map(AwsMachines::subnet)
                                .map(AwsResource::id)
                                .stream())
                .distinct()
                .sorted()
                .toList();
    }
}
