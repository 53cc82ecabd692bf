package io.hostplane.hostedcluster.cluster.copy;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Secret;
import io.hostplane.api.contract.Names;
import io.hostplane.api.v1beta1.HostedControlPlane;
import io.hostplane.api.value.Flavour;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** An OpenShift payload reads an earlier AES-CBC key from its copy, until it has encrypted everything anew. */
public final class RetiredKeys {
    private RetiredKeys() {}

    /** A payload that reports no key may need any. */
    public static boolean mayBeNeeded(HasMetadata object, HostedControlPlane controlPlane) {
        if (!(object instanceof Secret secret)
                || !secret.getData().keySet().equals(Set.of(Names.USER_KEY))
                || Flavour.ofImage(controlPlane.getSpec().releaseImage()) != Flavour.OPENSHIFT) {
            return false;
        }
        List<String> inUse = Stream.ofNullable(controlPlane.status().secretEncryption())
                .flatMap(status -> Stream.of(status.activeKey(), status.targetKey()))
                .flatMap(key -> Optional.ofNullable(key)
                        .map(it -> it.aescbc())
                        .map(it -> it.secret().name())
                        .stream())
                .toList();
        return inUse.isEmpty() || inUse.contains(secret.getMetadata().getName());
    }
}
