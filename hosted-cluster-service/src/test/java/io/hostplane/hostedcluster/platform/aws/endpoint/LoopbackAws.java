package io.hostplane.hostedcluster.platform.aws.endpoint;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URLDecoder;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** EC2's and Elastic Load Balancing's query APIs, as far as their references describe endpoint services. A page has two items. */
final class LoopbackAws implements AutoCloseable {
    private static final int PAGE = 2;

    /** An endpoint service. Its connections are the states of their endpoints, by ID. */
    record EndpointService(
            String id,
            String loadBalancer,
            Map<String, String> tags,
            Set<String> principals,
            Map<String, String> connections) {
        String name() {
            return "com.amazonaws.vpce.us-east-1." + id;
        }
    }

    private static final class Refusal extends RuntimeException {
        private final int status;

        Refusal(int status, String code) {
            super(code);
            this.status = status;
        }
    }

    /** The state of each, by name. */
    final Map<String, String> loadBalancers = new ConcurrentHashMap<>();

    final List<EndpointService> services = new CopyOnWriteArrayList<>();
    final List<String> actions = new CopyOnWriteArrayList<>();

    /** Each of these is throttled once. */
    final Set<String> throttled = ConcurrentHashMap.newKeySet();

    /** These take effect, and the caller never learns of it. */
    final Set<String> unanswered = ConcurrentHashMap.newKeySet();

    private final HttpServer server;
    private int lastId;

    LoopbackAws() {
        try {
            server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        server.createContext("/", this::serve);
        server.start();
    }

    String url() {
        return "http://127.0.0.1:" + server.getAddress().getPort();
    }

    synchronized EndpointService add(String loadBalancer, Map<String, String> tags) {
        EndpointService service = new EndpointService(
                "vpce-svc-" + ++lastId,
                loadBalancer,
                tags,
                ConcurrentHashMap.newKeySet(),
                new ConcurrentSkipListMap<>());
        services.add(service);
        return service;
    }

    List<EndpointService> of(String loadBalancer) {
        return services.stream()
                .filter(service -> service.loadBalancer().equals(loadBalancer))
                .toList();
    }

    @Override
    public void close() {
        server.stop(0);
    }

    private void serve(HttpExchange exchange) throws IOException {
        Map<String, String> form = Stream.of(
                        new String(exchange.getRequestBody().readAllBytes(), UTF_8).split("&", -1))
                .map(pair -> pair.split("=", 2))
                .collect(toMap(pair -> pair[0], pair -> pair.length < 2 ? "" : URLDecoder.decode(pair[1], UTF_8)));
        String action = form.get("Action");
        boolean balancing = action.equals("DescribeLoadBalancers");
        actions.add(action);
        int status = 200;
        String body;
        try {
            if (throttled.remove(action)) {
                throw balancing ? new Refusal(400, "Throttling") : new Refusal(503, "RequestLimitExceeded");
            }
            body = tag(action + "Response", answer(action, form));
            if (unanswered.contains(action)) {
                throw new Refusal(400, "Unavailable");
            }
        } catch (Refusal refusal) {
            status = refusal.status;
            String error = tag(
                    "Error",
                    tag("Code", refusal.getMessage())
                            + tag("Message", UUID.randomUUID().toString()));
            body = balancing ? tag("ErrorResponse", error) : tag("Response", tag("Errors", error));
        }
        try (exchange) {
            exchange.sendResponseHeaders(status, 0);
            exchange.getResponseBody().write(body.getBytes(UTF_8));
        }
    }

    private String answer(String action, Map<String, String> form) {
        return switch (action) {
            case "DescribeLoadBalancers" -> loadBalancer(form.get("Names.member.1"));
            case "DescribeVpcEndpointServiceConfigurations" ->
                page(
                        "serviceConfigurationSet",
                        form,
                        services.stream()
                                .filter(service -> matches(service, form))
                                .map(LoopbackAws::describe));
            case "CreateVpcEndpointServiceConfiguration" -> create(form);
            case "DescribeVpcEndpointServicePermissions" ->
                page(
                        "allowedPrincipals",
                        form,
                        service(form.get("ServiceId")).principals().stream()
                                .sorted()
                                .map(it -> tag("principal", it)));
            case "ModifyVpcEndpointServicePermissions" -> {
                Set<String> principals = service(form.get("ServiceId")).principals();
                principals.addAll(list(form, "AddAllowedPrincipals.%d"));
                principals.removeAll(list(form, "RemoveAllowedPrincipals.%d"));
                yield tag("return", "true");
            }
            case "DescribeVpcEndpointConnections" ->
                page(
                        "vpcEndpointConnectionSet",
                        form,
                        service(form.get("Filter.1.Value.1")).connections().entrySet().stream()
                                .map(connection -> tag("vpcEndpointId", connection.getKey())
                                        + tag("vpcEndpointState", connection.getValue())));
            case "RejectVpcEndpointConnections" -> {
                list(form, "VpcEndpointId.%d")
                        .forEach(id ->
                                service(form.get("ServiceId")).connections().put(id, "rejected"));
                yield tag("unsuccessful", "");
            }
            case "DeleteVpcEndpointServiceConfigurations" -> delete(form.get("ServiceId.1"));
            case "DescribeInstanceTypes" -> {
                if (!form.get("InstanceType.1").equals("m5.xlarge")) {
                    throw new Refusal(400, "InvalidInstanceType");
                }
                yield page("instanceTypeSet", form, Stream.of(tag("vCpuInfo", tag("defaultVCpus", "4"))));
            }
            default -> throw new Refusal(400, "InvalidAction");
        };
    }

    private String loadBalancer(String name) {
        if (!loadBalancers.containsKey(name)) {
            throw new Refusal(400, "LoadBalancerNotFound");
        }
        return tag(
                "DescribeLoadBalancersResult",
                tag(
                        "LoadBalancers",
                        tag(
                                "member",
                                tag("LoadBalancerArn", "arn:" + name)
                                        + tag("State", tag("Code", loadBalancers.get(name))))));
    }

    /** EC2 gives a load balancer one endpoint service. Here it may have more, so that a second request would show. */
    private String create(Map<String, String> form) {
        List<String> keys = list(form, "TagSpecification.1.Tag.%d.Key");
        List<String> values = list(form, "TagSpecification.1.Tag.%d.Value");
        Map<String, String> tags = IntStream.range(0, keys.size()).boxed().collect(toMap(keys::get, values::get));
        return tag(
                "serviceConfiguration",
                describe(add(form.get("NetworkLoadBalancerArn.1").substring("arn:".length()), tags)));
    }

    private String delete(String id) {
        Optional<EndpointService> service =
                services.stream().filter(it -> it.id().equals(id)).findFirst();
        if (service.isPresent() && !service.get().connections().containsValue("available")) {
            services.remove(service.get());
            return tag("unsuccessful", "");
        }
        String code = service.isPresent() ? "ExistingVpcEndpointConnections" : "InvalidVpcEndpointService.NotFound";
        return tag("unsuccessful", tag("item", tag("error", tag("code", code)) + tag("resourceId", id)));
    }

    private EndpointService service(String id) {
        return services.stream()
                .filter(it -> it.id().equals(id))
                .findFirst()
                .orElseThrow(() -> new Refusal(400, "InvalidVpcEndpointServiceId.NotFound"));
    }

    private static boolean matches(EndpointService service, Map<String, String> form) {
        String filter = form.get("Filter.1.Name");
        return filter == null
                || form.get("Filter.1.Value.1")
                        .equals(
                                filter.equals("service-name")
                                        ? service.name()
                                        : service.tags().get(filter.substring("tag:".length())));
    }

    private static String describe(EndpointService service) {
        return tag("serviceId", service.id())
                + tag("serviceName", service.name())
                + tag("serviceState", "Available")
                + tag("networkLoadBalancerArnSet", tag("item", "arn:" + service.loadBalancer()))
                + tag(
                        "tagSet",
                        service.tags().entrySet().stream()
                                .map(it -> tag("item", tag("key", it.getKey()) + tag("value", it.getValue())))
                                .collect(joining()));
    }

    private static String page(String name, Map<String, String> form, Stream<String> items) {
        int start = Integer.parseInt(form.getOrDefault("NextToken", "0"));
        List<String> rest = items.skip(start).toList();
        return tag(
                        name,
                        rest.stream().limit(PAGE).map(item -> tag("item", item)).collect(joining()))
                + (rest.size() > PAGE ? tag("nextToken", Integer.toString(start + PAGE)) : "");
    }

    private static List<String> list(Map<String, String> form, String pattern) {
        return IntStream.iterate(1, index -> index + 1)
                .mapToObj(index -> form.get(pattern.formatted(index)))
                .takeWhile(Objects::nonNull)
                .toList();
    }

    private static String tag(String name, String content) {
        return "<%s>%s</%1$s>".formatted(name, content);
    }
}
