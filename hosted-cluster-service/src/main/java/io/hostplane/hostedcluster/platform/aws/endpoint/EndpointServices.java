package io.hostplane.hostedcluster.platform.aws.endpoint;

import static java.util.stream.Collectors.toSet;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.hostplane.api.Metadata;
import io.hostplane.common.leader.Leadership;
import io.hostplane.common.status.Problem;
import io.hostplane.hostedcluster.platform.aws.account.AwsAccount;
import io.hostplane.support.aws.AwsClients;
import io.hostplane.support.aws.DefaultCredentials;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import software.amazon.awssdk.awscore.exception.AwsServiceException;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.services.ec2.model.AllowedPrincipal;
import software.amazon.awssdk.services.ec2.model.Filter;
import software.amazon.awssdk.services.ec2.model.ResourceType;
import software.amazon.awssdk.services.ec2.model.ServiceConfiguration;
import software.amazon.awssdk.services.ec2.model.ServiceState;
import software.amazon.awssdk.services.ec2.model.Tag;
import software.amazon.awssdk.services.ec2.model.TagSpecification;
import software.amazon.awssdk.services.ec2.model.VpcEndpointConnection;
import software.amazon.awssdk.services.elasticloadbalancingv2.model.LoadBalancer;
import software.amazon.awssdk.services.elasticloadbalancingv2.model.LoadBalancerNotFoundException;
import software.amazon.awssdk.services.elasticloadbalancingv2.model.LoadBalancerStateEnum;

/**
 * The requests to AWS for one AWSEndpointService. A service is tagged by the request that creates it, so one whose name was never
 * recorded is found again, both to be used and to be deleted. Each method throws a {@link Problem}.
 */
record EndpointServices(AwsAccount aws, Leadership leadership, HasMetadata resource) {
    static final String ERROR = "AWSError";

    /** The resource's namespace and name, which a restore keeps. */
    private static final String OWNER_TAG = "hostplane.io/owner";

    /** The UID is tagged too, because another management cluster in the account may have a resource of the same name. */
    private static final String UID_TAG = "hostplane.io/uid";

    private static final Logger LOG = LoggerFactory.getLogger(EndpointServices.class);
    private static final int PAGE = 1000;

    /** EC2 spells states in another case than its SDK does. */
    private static final Set<String> OPEN = Set.of("pendingacceptance", "pending", "available");

    /** Returns the service that the status names, or else the load balancer's, or else a new one. */
    ServiceConfiguration ensure(
            Optional<String> recordedName, String loadBalancer, Supplier<Map<String, String>> tags) {
        ServiceConfiguration service = recordedName
                .flatMap(name -> find(filter("service-name", name)).findFirst())
                .orElseGet(() -> {
                    String arn = activeLoadBalancer(loadBalancer);
                    return find().filter(
                                    found -> found.networkLoadBalancerArns().contains(arn))
                            .findFirst()
                            .orElseGet(() -> create(arn, tags.get()));
                });
        if (!isOurs(service)) {
            throw new Problem(
                    ERROR,
                    "The endpoint service %s belongs to another cluster, as its tag %s says. Correct spec.networkLoadBalancerName."
                            .formatted(service.serviceId(), OWNER_TAG));
        }
        return service;
    }

    /** Allows exactly these principals to connect. */
    void allow(ServiceConfiguration service, Set<String> principals) {
        Set<String> allowed = ask(
                "ec2:DescribeVpcEndpointServicePermissions",
                () -> aws
                        .ec2()
                        .describeVpcEndpointServicePermissionsPaginator(request ->
                                request.serviceId(service.serviceId()).maxResults(PAGE))
                        .allowedPrincipals()
                        .stream()
                        .map(AllowedPrincipal::principal)
                        .collect(toSet()));
        if (!allowed.equals(principals)) {
            change(
                    "ec2:ModifyVpcEndpointServicePermissions",
                    () -> aws.ec2()
                            .modifyVpcEndpointServicePermissions(request -> request.serviceId(service.serviceId())
                                    .addAllowedPrincipals(onlyIn(principals, allowed))
                                    .removeAllowedPrincipals(onlyIn(allowed, principals))));
        }
    }

    /** Returns whether all is gone. Connections are rejected, and then take a while to close. */
    boolean delete(Optional<String> recordedName) {
        List<String> ids = Stream.concat(
                        recordedName.stream().flatMap(name -> find(filter("service-name", name))),
                        find(filter("tag:" + UID_TAG, resource.getMetadata().getUid())))
                .filter(this::isOurs)
                .map(ServiceConfiguration::serviceId)
                .distinct()
                .toList();
        return ids.stream().filter(this::delete).count() == ids.size();
    }

    private boolean delete(String id) {
        String action = "ec2:DeleteVpcEndpointServiceConfigurations";
        // EC2 answers with success even if it refuses the deletion, and lists the refusal in the body.
        Optional<String> refusal = change(
                        action,
                        () -> aws.ec2().deleteVpcEndpointServiceConfigurations(request -> request.serviceIds(id)))
                .unsuccessful()
                .stream()
                .map(item -> item.error().code())
                .filter(code -> !code.endsWith(".NotFound"))
                .findFirst();
        if (refusal.isEmpty()) {
            LOG.info("Deleted the endpoint service {}", id);
            return true;
        }
        if (!refusal.get().equals("ExistingVpcEndpointConnections")) {
            throw refused(action, refusal.get());
        }
        List<String> open = ask(
                "ec2:DescribeVpcEndpointConnections",
                () -> aws
                        .ec2()
                        .describeVpcEndpointConnectionsPaginator(request ->
                                request.filters(filter("service-id", id)).maxResults(PAGE))
                        .vpcEndpointConnections()
                        .stream()
                        .filter(connection -> OPEN.contains(
                                connection.vpcEndpointStateAsString().toLowerCase(Locale.ROOT)))
                        .map(VpcEndpointConnection::vpcEndpointId)
                        .toList());
        if (!open.isEmpty()) {
            change(
                    "ec2:RejectVpcEndpointConnections",
                    () -> aws.ec2()
                            .rejectVpcEndpointConnections(
                                    request -> request.serviceId(id).vpcEndpointIds(open)));
        }
        return false;
    }

    private ServiceConfiguration create(String loadBalancerArn, Map<String, String> tags) {
        Map<String, String> all = new TreeMap<>(tags);
        all.putAll(Map.of(
                OWNER_TAG,
                Metadata.key(resource),
                UID_TAG,
                resource.getMetadata().getUid()));
        TagSpecification tagged = TagSpecification.builder()
                .resourceType(ResourceType.VPC_ENDPOINT_SERVICE)
                .tags(all.entrySet().stream()
                        .map(tag -> Tag.builder()
                                .key(tag.getKey())
                                .value(tag.getValue())
                                .build())
                        .toList())
                .build();
        ServiceConfiguration created = change(
                        "ec2:CreateVpcEndpointServiceConfiguration",
                        () -> aws.ec2()
                                .createVpcEndpointServiceConfiguration(request -> request.acceptanceRequired(false)
                                        .networkLoadBalancerArns(loadBalancerArn)
                                        .tagSpecifications(tagged)))
                .serviceConfiguration();
        LOG.info("Created the endpoint service {}", created.serviceId());
        return created;
    }

    private String activeLoadBalancer(String name) {
        LoadBalancer found = ask("elasticloadbalancing:DescribeLoadBalancers", () -> {
                    try {
                        return aws
                                .loadBalancing()
                                .describeLoadBalancers(request -> request.names(name))
                                .loadBalancers()
                                .stream()
                                .findFirst();
                    } catch (LoadBalancerNotFoundException e) {
                        return Optional.<LoadBalancer>empty();
                    }
                })
                .orElseThrow(() -> new Problem(
                        ERROR,
                        "AWS has no load balancer %s, which spec.networkLoadBalancerName names. If this lasts, check hostplane.aws.region and the account."
                                .formatted(name)));
        if (found.state().code() != LoadBalancerStateEnum.ACTIVE) {
            throw new Problem(
                    ERROR,
                    "Waiting for the load balancer %s, which is %s, to be active."
                            .formatted(name, found.state().codeAsString()));
        }
        return found.loadBalancerArn();
    }

    private Stream<ServiceConfiguration> find(Filter... filters) {
        return ask(
                        "ec2:DescribeVpcEndpointServiceConfigurations",
                        () -> aws
                                .ec2()
                                .describeVpcEndpointServiceConfigurationsPaginator(
                                        request -> request.filters(filters.length == 0 ? null : List.of(filters))
                                                .maxResults(PAGE))
                                .serviceConfigurations()
                                .stream()
                                .toList())
                .stream()
                .filter(service -> service.serviceState() != ServiceState.DELETING
                        && service.serviceState() != ServiceState.DELETED);
    }

    /** A service without the owner tag counts as ours, since HyperShift sets none. */
    private boolean isOurs(ServiceConfiguration service) {
        return service.tags().stream()
                .noneMatch(tag -> tag.key().equals(OWNER_TAG) && !tag.value().equals(Metadata.key(resource)));
    }

    private <T> T change(String action, Supplier<T> request) {
        leadership.requireLeading();
        return ask(action, request);
    }

    private static <T> T ask(String action, Supplier<T> request) {
        try {
            return request.get();
        } catch (DefaultCredentials.Missing e) {
            throw new Problem(ERROR, e.rawMessage());
        } catch (SdkException e) {
            LOG.warn("{} failed: {}", action, e.getMessage());
            throw e instanceof AwsServiceException refusal
                    ? refused(action, AwsClients.code(refusal))
                    : new Problem(
                            ERROR,
                            "AWS does not answer %s. Check the network, hostplane.aws.endpoint and hosted-cluster-service's log."
                                    .formatted(action));
        }
    }

    private static Problem refused(String action, String code) {
        String advice = switch (code) {
            case "UnauthorizedOperation", "AccessDenied" ->
                "Allow it to the access key of hostplane.aws, or to the service's role.";
            case "AuthFailure", "InvalidClientTokenId", "SignatureDoesNotMatch" ->
                "Correct the access key of hostplane.aws.";
            case "RequestLimitExceeded", "Throttling" -> "It is asked again later.";
            case "InvalidPrincipal" ->
                "Correct the cluster's additionalAllowedPrincipals or its controlPlaneOperatorARN.";
            default -> "See hosted-cluster-service's log.";
        };
        return new Problem(ERROR, "AWS answers %s with %s. %s".formatted(action, code, advice));
    }

    /** EC2 reads these characters as wildcards. */
    private static Filter filter(String name, String value) {
        return Filter.builder()
                .name(name)
                .values(value.replaceAll("[*?\\\\]", "\\\\$0"))
                .build();
    }

    /** Null for none, since EC2 refuses an empty list. */
    private static @Nullable List<String> onlyIn(Set<String> these, Set<String> others) {
        List<String> rest = these.stream()
                .filter(principal -> !others.contains(principal))
                .sorted()
                .toList();
        return rest.isEmpty() ? null : rest;
    }
}
