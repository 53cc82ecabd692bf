package io.hostplane.guestconfig.openshift;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.hostplane.api.contract.Names;
import io.hostplane.common.remote.Kind;
import io.hostplane.guestconfig.openshift.inputs.GuestInputs;
import io.hostplane.guestconfig.openshift.inputs.JsonFields;
import io.hostplane.guestconfig.openshift.inputs.PublishedEndpoints;
import io.hostplane.guestconfig.plan.Bundle;
import io.hostplane.guestconfig.plan.GuestObject;
import io.hostplane.guestconfig.plan.Plan;
import java.util.List;
import java.util.Map;

/** What logging in with {@code oc} or a browser needs. */
final class OAuth {
    private static final Kind CLIENT = new Kind("oauth.openshift.io/v1", "OAuthClient");

    private OAuth() {}

    static void authority(GuestInputs inputs, Plan plan) {
        if (inputs.hasOAuth()) {
            plan.apply(Bundle.load(OAuth.class, "oauth-rbac"));
            plan.apply(GuestObject.configMap(
                    "openshift-config-managed",
                    "oauth-serving-cert",
                    Map.of(Names.CA_BUNDLE_KEY, inputs.configMapEntry("oauth-master-ca-bundle", "ca.crt"))));
        }
    }

    static void clients(GuestInputs inputs, Plan plan) {
        if (inputs.hasOAuth()) {
            String tokens = PublishedEndpoints.oauth(inputs).url() + "/oauth/token/";
            plan.apply(
                    client("openshift-challenging-client", tokens + "implicit").put("respondWithChallenges", true));
            RandomSecret.apply(
                    inputs,
                    plan,
                    GuestObject.of(client("openshift-browser-client", tokens + "display"))
                            .without("/respondWithChallenges"),
                    "/secret");
        }
    }

    private static ObjectNode client(String name, String redirect) {
        return JsonFields.of(CLIENT.named(name), "/redirectURIs", List.of(redirect))
                .put("grantMethod", "auto");
    }
}
