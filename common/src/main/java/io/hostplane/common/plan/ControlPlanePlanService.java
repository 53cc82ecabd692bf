package io.hostplane.common.plan;

import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.hostplane.api.Metadata;
import io.hostplane.api.contract.Names;
import io.hostplane.api.plan.PlanResult;
import io.hostplane.api.v1beta1.HostedCluster;
import io.hostplane.api.v1beta1.HostedControlPlane;
import io.hostplane.common.access.Caller;
import io.hostplane.common.access.Refused;
import java.util.List;
import java.util.Optional;
import org.springframework.http.HttpStatus;

/** Plans a running cluster's HostedControlPlane, as hosted-cluster-service hands it over. */
public record ControlPlanePlanService(DryRunner dryRunner, KubernetesClient client) implements PlanService {
    @Override
    public PlanResult plan(Caller caller, PlanRequest request) {
        List<HostedControlPlane> given = request.of(HostedControlPlane.class);
        if (given.size() != 1 || given.get(0).getSpec() == null) {
            throw PlanRequest.wrong("This service plans the handOver of hosted-cluster-service's plan.");
        }
        HostedControlPlane controlPlane = given.get(0);
        String cluster = Metadata.annotation(controlPlane, Metadata.CLUSTER).orElse("");
        String home = cluster.split("/", -1)[0];
        caller.require("patch", HostedCluster.class, home, cluster.substring(cluster.indexOf('/') + 1));
        HostedControlPlane stored = client.resource(controlPlane).get();
        if (stored == null || !Metadata.annotation(stored, Metadata.CLUSTER).equals(Optional.of(cluster))) {
            throw new Refused(
                    HttpStatus.NOT_FOUND,
                    "HostedCluster %s has no %s.".formatted(cluster, Metadata.describe(controlPlane)));
        }
        controlPlane.setStatus(stored.getStatus());

        Draft draft = new Draft();
        request.files()
                .filter(file -> file.getMetadata().getNamespace().equals(home))
                .forEach(draft::assume);
        request.files()
                .filter(file -> file.getMetadata()
                        .getNamespace()
                        .equals(stored.getMetadata().getNamespace()))
                .forEach(file -> assume(file, home, draft));
        dryRunner.dryRun(controlPlane, draft);
        return draft.forecast(null);
    }

    /**
     * A copied Secret is handed over by the name of its source, so that no Secret's value passes through the caller.
     */
    private void assume(HasMetadata file, String home, Draft draft) {
        Optional<String> source = Metadata.annotation(file, Metadata.COPY_OF).filter(Names::isName);
        if (file instanceof Secret copy) {
            source.flatMap(name -> find(Secret.class, home, name, draft))
                    .ifPresent(found -> draft.assume(copy.edit()
                            .withType(found.getType())
                            .withData(found.getData())
                            .build()));
        } else if (file instanceof ConfigMap copy) {
            draft.assume(source.flatMap(name -> find(ConfigMap.class, home, name, draft))
                    .map(found -> copy.edit().withData(found.getData()).build())
                    .orElse(copy));
        }
    }

    private <T extends HasMetadata> Optional<T> find(Class<T> kind, String namespace, String name, Draft draft) {
        return draft.find(
                kind,
                namespace + "/" + name,
                () -> Optional.ofNullable(client.resources(kind)
                        .inNamespace(namespace)
                        .withName(name)
                        .get()));
    }
}
