groups:
  - name: hostplane
    rules:
      - alert: HostplaneNoLeader
        expr: max by (job) (hostplane_leader{job=~"hostplane-.+"} or 0 * up{job=~"hostplane-.+"}) == 0
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: "No replica of {{ $labels.job }} leads."
          runbook: docs/guides/fleet/alerts.md#hostplanenoleader
      - alert: HostplaneClusterUnavailable
        expr: max by (hosted_cluster) (hostplane_cluster_phase{phase="Unavailable"})
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: "The API server of {{ $labels.hosted_cluster }} does not answer."
          runbook: docs/guides/fleet/alerts.md#hostplaneclusterunavailable
      - alert: HostplaneClusterDegraded
        expr: max by (hosted_cluster) (hostplane_cluster_phase{phase="Degraded"})
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.hosted_cluster }} answers, and something is wrong with it."
          runbook: docs/guides/fleet/alerts.md#hostplaneclusterdegraded
      - alert: HostplaneClusterNotStarting
        expr: max by (hosted_cluster) (hostplane_cluster_phase{phase=~"Pending|Creating|Blocked"})
        for: 30m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.hosted_cluster }} has never been available."
          runbook: docs/guides/fleet/alerts.md#hostplaneclusternotstarting
      - alert: HostplaneDeletionStuck
        expr: max by (hosted_cluster) (hostplane_cluster_phase{phase="Deleting"})
        for: 1h
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.hosted_cluster }} has been deleted, and is not gone."
          runbook: docs/guides/fleet/alerts.md#hostplanedeletionstuck
      - alert: HostplaneCertificatesExpiring
        expr: min by (hosted_cluster) (hostplane_cluster_certificate_expiry_timestamp_seconds) - time() < 14 * 86400
        for: 1h
        labels: {severity: warning}
        annotations:
          summary: "A certificate of {{ $labels.hosted_cluster }} expires within two weeks."
          runbook: docs/guides/fleet/alerts.md#hostplanecertificatesexpiring
      - alert: HostplaneCertificatesExpiring
        expr: min by (certificate) (hostplane_service_certificate_expiry_timestamp_seconds) - time() < 14 * 86400
        for: 1h
        labels: {severity: warning, scope: fleet}
        annotations:
          summary: "The certificate {{ $labels.certificate }}, which all clusters share, expires within two weeks."
          runbook: docs/guides/fleet/alerts.md#hostplanecertificatesexpiring
      - alert: HostplaneBackupOverdue
        # The condition knows each cluster's schedule. A new cluster has a day for its first backup.
        expr: >-
          max by (hosted_cluster, reason) (
            hostplane_cluster_backed_up{reason!~"BackupsOff|BackupsNotSupported|NoBackupYet"} == 0
            or (hostplane_cluster_backed_up{reason="NoBackupYet"} == 0
              and on (hosted_cluster) hostplane_cluster_backup_age_seconds > 25 * 3600))
        for: 1h
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.hosted_cluster }} has no recent backup: {{ $labels.reason }}."
          runbook: docs/guides/fleet/alerts.md#hostplanebackupoverdue
      - alert: HostplaneBackupFailing
        # The gauge is 0 while a backup is tried again, which must not start the wait anew.
        expr: max by (hosted_cluster) (max_over_time(hostplane_cluster_backup_failing[10m])) == 1
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: "The backups of {{ $labels.hosted_cluster }} fail."
          runbook: docs/guides/fleet/alerts.md#hostplanebackupfailing
      - alert: HostplanePassesFailing
        expr: sum by (job, controller) (rate(hostplane_reconcile_seconds_count{error!="none"}[10m])) / sum by (job, controller) (rate(hostplane_reconcile_seconds_count[10m])) > 0.5
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: "Most reconciliations of the controller {{ $labels.controller }} fail."
          runbook: docs/guides/fleet/alerts.md#hostplanepassesfailing
      - alert: HostplaneQueueLong
        expr: max by (job, controller) (hostplane_queued) > 50
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: "The controller {{ $labels.controller }} does not keep up."
          runbook: docs/guides/fleet/alerts.md#hostplanequeuelong
