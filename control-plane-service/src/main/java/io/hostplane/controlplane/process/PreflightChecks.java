package io.hostplane.controlplane.process;

import io.hostplane.local.process.ProcessSpec;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/** Caches the latest results, because a refused cluster is reconciled every few seconds. */
final class PreflightChecks {
    private static final int REMEMBERED = 256;

    private final Map<ProcessSpec, Optional<String>> verdicts = Collections.synchronizedMap(new LinkedHashMap<>() {
        @Override
        protected boolean removeEldestEntry(Map.Entry<ProcessSpec, Optional<String>> eldest) {
            return size() > REMEMBERED;
        }
    });

    Optional<String> complaint(PreflightCheck check) {
        // computeIfAbsent would hold the lock during a check, and make all other guests wait.
        Optional<String> verdict =
                Optional.ofNullable(verdicts.get(check.spec())).orElseGet(check::complaint);
        verdicts.put(check.spec(), verdict);
        return verdict;
    }
}
