url: https://infogw.api.openshift.com/metrics/v1/receive
authorization: {type: Bearer, credentials: {name: telemetry-remote-write, key: token}}
queueConfig: {capacity: 30000, maxSamplesPerSend: 10000, batchSendDeadline: 1m, minBackoff: 1s, maxBackoff: 256s}
# The telemeter takes no metadata, and no sample without a cluster's ID.
metadataConfig: {send: false}
writeRelabelConfigs:
  - {action: keep, sourceLabels: [_id], regex: .+}
