package io.hostplane.guestconfig.openshift;

import io.fabric8.kubernetes.api.model.Secret;
import io.hostplane.api.contract.Names;
import io.hostplane.common.remote.Kind;
import io.hostplane.common.remote.ObjectName;
import io.hostplane.guestconfig.openshift.inputs.GuestInputs;
import io.hostplane.guestconfig.openshift.inputs.JsonFields;
import io.hostplane.guestconfig.plan.GuestObject;
import io.hostplane.guestconfig.plan.Plan;
import java.util.List;
import java.util.Map;

/** The control plane's credentials and CAs that the guest gets copies of. */
final class Trust {
    private Trust() {}

    static void pullSecret(GuestInputs inputs, Plan plan) {
        Secret source = inputs.pullSecret();
        boolean adminsOwn =
                inputs.annotation("ensureexists-pullsecret-reconcile").isPresent();
        for (String namespace : List.of("openshift-config", "openshift")) {
            ObjectName name = Kind.SECRET.named(namespace, Names.PULL_SECRET);
            if (!adminsOwn) {
                plan.apply(GuestObject.secret(namespace, Names.PULL_SECRET, source.getType(), source.getData()));
            } else if (inputs.guest(name)
                    .filter(live -> !live.path("data").isEmpty())
                    .isPresent()) {
                plan.add(new Plan.Retain(name));
            } else {
                plan.apply(GuestObject.of(GuestObject.blank(name))
                        .initially(JsonFields.of("/type", source.getType()))
                        .defaulting(JsonFields.of("/data", source.getData())));
            }
        }
    }

    /** Copies the CA by which the guest's monitoring trusts its kubelets. */
    static void signer(GuestInputs inputs, Plan plan) {
        String authorities = inputs.configMapEntry("kubelet-client-ca", "ca.crt");
        plan.apply(JsonFields.secret(
                "openshift-kube-apiserver-operator", "kube-control-plane-signer", Map.of("tls.crt", authorities)));
        plan.apply(GuestObject.configMap(
                "openshift-config-managed", "kubelet-serving-ca", Map.of(Names.CA_BUNDLE_KEY, authorities)));
    }

    static void userBundle(GuestInputs inputs, Plan plan) {
        if (!inputs.text("/additionalTrustBundle/name").isEmpty()) {
            plan.apply(inputs.copy(Names.TRUST_BUNDLE, "openshift-config"));
        }
    }
}
