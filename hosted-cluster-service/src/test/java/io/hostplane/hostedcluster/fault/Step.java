package io.hostplane.hostedcluster.fault;

import static io.hostplane.api.ConditionTypes.AVAILABLE;
import static io.hostplane.api.ConditionTypes.RECONCILIATION_SUCCEEDED;
import static org.assertj.core.api.Assertions.assertThat;

import io.hostplane.api.Operation;
import io.hostplane.api.contract.BootNames;
import io.hostplane.api.v1beta1.VersionStatus;
import io.hostplane.api.value.Flavour;
import io.hostplane.common.apply.Secrets;
import java.util.Map;

/** A cluster's life, as its user and its control plane's operator drive it. Each step makes the service write. */
enum Step {
    CREATE {
        @Override
        void take(Specimen it) {
            it.create();
            it.createPool();
        }

        @Override
        void assertDone(Specimen it) {
            it.assertHolds(RECONCILIATION_SUCCEEDED);
            assertThat(it.pool().require().getStatus()).isNotNull();
            assertTokens(it, 1);
        }
    },
    COME_UP {
        @Override
        void take(Specimen it) {
            String namespace = it.cluster().controlPlaneNamespace();
            it.client()
                    .resource(Secrets.of(namespace, Operation.ROOT_CA, Map.of()))
                    .create();
            it.client()
                    .resource(Secrets.of(namespace, "admin", Map.of("kubeconfig", "admin")))
                    .create();
            it.answer("""
                    {kubeConfig: {name: admin, key: kubeconfig}, controlPlaneEndpoint: {host: api.test, port: 6443},
                     initialized: true, %s, conditions: [{type: Available, status: 'True', reason: Reported,
                     message: said, lastTransitionTime: '2030-01-01T00:00:00Z'}]}
                    """.formatted(running(it, 0)));
        }

        @Override
        void assertDone(Specimen it) {
            it.assertHolds(AVAILABLE);
            assertThat(it.cluster().kubeconfig()).isEqualTo("admin");
        }
    },
    CHANGE {
        @Override
        void take(Specimen it) {
            it.putSecret("ssh", Map.of("id_rsa.pub", "first"));
            it.patchSpec("{sshKey: {name: ssh}, labels: {team: a}}");
        }

        @Override
        void assertDone(Specimen it) {
            it.assertHolds(RECONCILIATION_SUCCEEDED);
            assertSshKey(it, "first");
            assertTokens(it, 2);
        }
    },
    CHANGE_A_SOURCE {
        @Override
        void take(Specimen it) {
            it.putSecret("ssh", Map.of("id_rsa.pub", "second"));
        }

        @Override
        void assertDone(Specimen it) {
            assertSshKey(it, "second");
            assertTokens(it, 3);
        }
    },
    LOSE_A_COPY {
        @Override
        void take(Specimen it) {
            it.cluster().controlPlaneSecret(SSH_KEY).delete();
        }

        @Override
        void assertDone(Specimen it) {
            assertSshKey(it, "second");
        }
    },
    UPGRADE {
        @Override
        void take(Specimen it) {
            it.patchSpec("{release: {image: '%s'}, sshKey: null}".formatted(it.image(1)));
        }

        @Override
        void assertDone(Specimen it) {
            it.assertHolds(RECONCILIATION_SUCCEEDED);
            assertThat(it.cluster().controlPlane().require().getSpec().releaseImage())
                    .isEqualTo(it.image(1));
            assertThat(it.cluster().controlPlaneSecret(SSH_KEY).get()).isNull();
        }
    },
    FINISH_THE_UPGRADE {
        @Override
        void take(Specimen it) {
            it.answer("{" + running(it, 1) + "}");
        }

        @Override
        void assertDone(Specimen it) {
            assertThat(it.cluster().get().status().version().history().get(0))
                    .matches(last -> last.image().equals(it.image(1)) && last.state() == VersionStatus.State.COMPLETED);
        }
    },
    DELETE {
        @Override
        void take(Specimen it) {
            it.client().resource(it.cluster().get()).delete();
        }

        @Override
        void assertDone(Specimen it) {
            assertThat(it.cluster().get()).isNull();
            // Only the user's own Secrets remain.
            assertThat(EndState.of(it).paths())
                    .allMatch(path -> path.matches("Secret <namespace>/(pull-secret|ssh)\\..*"));
        }
    };

    private static final String SSH_KEY = "ssh-key";

    abstract void take(Specimen it);

    /** What any run must show. Comparing end states does the rest. */
    abstract void assertDone(Specimen it);

    /** A pool keeps one for each configuration that it has seen, so both twins' pools must see them all. */
    private static void assertTokens(Specimen it, int count) {
        if (it.flavour() == Flavour.KUBERNETES) {
            assertThat(it.client()
                            .secrets()
                            .inNamespace(it.cluster().controlPlaneNamespace())
                            .withLabel(BootNames.LABEL, BootNames.TOKEN)
                            .list()
                            .getItems())
                    .hasSize(count);
        }
    }

    static void assertSshKey(Specimen it, String key) {
        assertThat(Secrets.text(it.cluster().controlPlaneSecret(SSH_KEY).require(), "id_rsa.pub"))
                .contains(key);
    }

    /** The fields in which a control plane of this flavour says what it runs. */
    private static String running(Specimen it, int patch) {
        return it.flavour() == Flavour.KUBERNETES
                ? "releaseImage: '%s'".formatted(it.image(patch))
                : """
                  versionStatus: {observedGeneration: 0, availableUpdates: [], desired: {image: '%1$s', version: %2$s},
                   history: [{state: Completed, image: '%1$s', version: %2$s, verified: false,
                    startedTime: '2030-01-01T00:00:00Z', completionTime: '2030-01-01T00:00:00Z'}]}
                  """.formatted(it.image(patch), it.version(patch));
    }
}
