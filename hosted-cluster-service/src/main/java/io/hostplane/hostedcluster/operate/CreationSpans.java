package io.hostplane.hostedcluster.operate;

import io.hostplane.common.trace.CreationTrace;
import io.hostplane.hostedcluster.fleet.Fleet;
import io.opentelemetry.api.OpenTelemetry;
import io.opentelemetry.api.trace.Tracer;
import org.springframework.stereotype.Component;

/** Ends a cluster's {@link CreationTrace}. */
@Component
final class CreationSpans {
    CreationSpans(Fleet fleet, OpenTelemetry telemetry) {
        Tracer tracer = telemetry.getTracer("io.hostplane");
        fleet.clusters()
                .changes()
                .subscribe(change -> change.before()
                        .filter(fleet::isInThisShard)
                        .ifPresent(before ->
                                change.after().ifPresent(after -> CreationTrace.endIfDone(tracer, before, after))));
    }
}
