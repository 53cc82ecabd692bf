package io.hostplane.common.sdk;

import io.hostplane.api.v1beta1.NodePool;
import io.hostplane.api.v1beta1.NodePoolStatus;
import io.hostplane.testing.AtOnce;
import io.hostplane.testing.Examples;
import java.util.List;
import org.junit.jupiter.api.Test;

class ReconcileExecutorLimitsTest {
    @Test
    void passesAtOnce() {
        NodePool fresh = Examples.pool("clusters", "fresh", "demo");
        NodePool known = Examples.pool("clusters", "known", "demo");
        known.setStatus(new NodePoolStatus(List.of(), 0, null));
        ReconcileExecutor executor = new ReconcileExecutor(3);
        try {
            for (NodePool pool : List.of(fresh, known)) {
                AtOnce.assertLimit(3, pass -> {
                    ReconcileExecutor.expect(pool);
                    executor.execute(pass);
                });
            }
        } finally {
            executor.shutdownNow();
        }
    }
}
