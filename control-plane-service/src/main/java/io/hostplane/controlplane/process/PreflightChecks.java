package io.hostplane.controlplane.process;

import io.hostplane.local.process.ProcessSpec;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/** Remembers the latest verdicts, since a refused cluster comes back every few seconds. */
final class PreflightChecks {
    private static final int REMEMBERED = 256;

    private final Map<ProcessSpec, Optional<String>> verdicts = Collections.synchronizedMap(new LinkedHashMap<>() {
        @Override
        protected boolean removeEldestEntry(Map.Entry<ProcessSpec, Optional<String>> eldest) {
            return size() > REMEMBERED;
        }
    });

    Optional<String> complaint(PreflightCheck check) {
        // Not computeIfAbsent, which would make all guests wait for one.
        Optional<String> verdict =
                Optional.ofNullable(verdicts.get(check.spec())).orElseGet(check::complaint);
        verdicts.put(check.spec(), verdict);
        return verdict;
    }
}
