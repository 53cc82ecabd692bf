# For promtool test rules. Each alert is silent early on, and then fires for the one series that is wrong.
rule_files: [alerts.yaml]
tests:
  - interval: 1m
    input_series:
      - {series: 'up{job="hostplane-a",instance="1"}', values: 0x20}
      - {series: 'up{job="hostplane-b",instance="2"}', values: 1x20}
      - {series: 'hostplane_leader{job="hostplane-b",instance="2"}', values: 1x20}
    alert_rule_test:
      - {alertname: HostplaneNoLeader, eval_time: 4m, exp_alerts: []}
      - alertname: HostplaneNoLeader
        eval_time: 6m
        exp_alerts:
          - exp_labels: {severity: critical, job: hostplane-a}
            exp_annotations: {summary: "No replica of hostplane-a leads.", runbook: "docs/guides/fleet/alerts.md#hostplanenoleader"}
  - interval: 1m
    input_series:
      - {series: 'hostplane_cluster_phase{hosted_cluster="a/b",phase="Unavailable"}', values: 1x20}
      - {series: 'hostplane_cluster_phase{hosted_cluster="a/c",phase="Available"}', values: 1x20}
      - {series: 'hostplane_cluster_phase{hosted_cluster="a/d",phase="Hibernated"}', values: 1x20}
    alert_rule_test:
      - {alertname: HostplaneClusterUnavailable, eval_time: 4m, exp_alerts: []}
      - alertname: HostplaneClusterUnavailable
        eval_time: 6m
        exp_alerts:
          - exp_labels: {severity: critical, hosted_cluster: a/b}
            exp_annotations: {summary: "The API server of a/b does not answer.", runbook: "docs/guides/fleet/alerts.md#hostplaneclusterunavailable"}
  - interval: 1m
    input_series:
      - {series: 'hostplane_cluster_phase{hosted_cluster="a/b",phase="Degraded"}', values: 1x20}
    alert_rule_test:
      - {alertname: HostplaneClusterDegraded, eval_time: 4m, exp_alerts: []}
      - alertname: HostplaneClusterDegraded
        eval_time: 16m
        exp_alerts:
          - exp_labels: {severity: warning, hosted_cluster: a/b}
            exp_annotations: {summary: "a/b answers, and something is wrong with it.", runbook: "docs/guides/fleet/alerts.md#hostplaneclusterdegraded"}
  - interval: 1m
    input_series:
      - {series: 'hostplane_cluster_phase{hosted_cluster="a/b",phase="Creating"}', values: 1x10 stale}
      - {series: 'hostplane_cluster_phase{hosted_cluster="a/b",phase="Blocked"}', values: _x11 1x30}
    alert_rule_test:
      - {alertname: HostplaneClusterNotStarting, eval_time: 4m, exp_alerts: []}
      - alertname: HostplaneClusterNotStarting
        eval_time: 31m
        exp_alerts:
          - exp_labels: {severity: warning, hosted_cluster: a/b}
            exp_annotations: {summary: "a/b has never been available.", runbook: "docs/guides/fleet/alerts.md#hostplaneclusternotstarting"}
  - interval: 1m
    input_series:
      - {series: 'hostplane_cluster_phase{hosted_cluster="a/b",phase="Deleting"}', values: 1x70}
    alert_rule_test:
      - {alertname: HostplaneDeletionStuck, eval_time: 4m, exp_alerts: []}
      - alertname: HostplaneDeletionStuck
        eval_time: 61m
        exp_alerts:
          - exp_labels: {severity: warning, hosted_cluster: a/b}
            exp_annotations: {summary: "a/b has been deleted, and is not gone.", runbook: "docs/guides/fleet/alerts.md#hostplanedeletionstuck"}
  - interval: 1m
    input_series:
      - {series: 'hostplane_cluster_certificate_expiry_timestamp_seconds{hosted_cluster="a/b"}', values: 86400x70}
      - {series: 'hostplane_cluster_certificate_expiry_timestamp_seconds{hosted_cluster="a/c"}', values: 2000000x70}
    alert_rule_test:
      - {alertname: HostplaneCertificatesExpiring, eval_time: 4m, exp_alerts: []}
      - alertname: HostplaneCertificatesExpiring
        eval_time: 61m
        exp_alerts:
          - exp_labels: {severity: warning, hosted_cluster: a/b}
            exp_annotations: {summary: "A certificate of a/b expires within two weeks.", runbook: "docs/guides/fleet/alerts.md#hostplanecertificatesexpiring"}
  - interval: 1m
    input_series:
      - {series: 'hostplane_reconcile_seconds_count{job="hostplane-a",controller="c",error="ReconcileFailure"}', values: 0+3x30}
      - {series: 'hostplane_reconcile_seconds_count{job="hostplane-a",controller="c",error="none"}', values: 0+1x30}
      - {series: 'hostplane_reconcile_seconds_count{job="hostplane-a",controller="d",error="none"}', values: 0+1x30}
    alert_rule_test:
      - {alertname: HostplanePassesFailing, eval_time: 4m, exp_alerts: []}
      - alertname: HostplanePassesFailing
        eval_time: 17m
        exp_alerts:
          - exp_labels: {severity: warning, job: hostplane-a, controller: c}
            exp_annotations: {summary: "Most reconciliations of the controller c fail.", runbook: "docs/guides/fleet/alerts.md#hostplanepassesfailing"}
  - interval: 1m
    input_series:
      - {series: 'hostplane_queued{job="hostplane-a",controller="c"}', values: 60x20}
      - {series: 'hostplane_queued{job="hostplane-a",controller="d"}', values: 3x20}
    alert_rule_test:
      - {alertname: HostplaneQueueLong, eval_time: 4m, exp_alerts: []}
      - alertname: HostplaneQueueLong
        eval_time: 16m
        exp_alerts:
          - exp_labels: {severity: warning, job: hostplane-a, controller: c}
            exp_annotations: {summary: "The controller c does not keep up.", runbook: "docs/guides/fleet/alerts.md#hostplanequeuelong"}
  - interval: 1m
    input_series:
      # It is tried again twice.
      - {series: 'hostplane_cluster_backup_failing{hosted_cluster="a/b"}', values: 1x4 0x1 1x4 0 1x9}
      - {series: 'hostplane_cluster_backup_failing{hosted_cluster="a/c"}', values: 0x20}
      - {series: 'hostplane_cluster_backup_failing{hosted_cluster="a/d"}', values: 1x2 0x20}
    alert_rule_test:
      - {alertname: HostplaneBackupFailing, eval_time: 14m, exp_alerts: []}
      - alertname: HostplaneBackupFailing
        eval_time: 16m
        exp_alerts:
          - exp_labels: {severity: warning, hosted_cluster: a/b}
            exp_annotations: {summary: "The backups of a/b fail.", runbook: "docs/guides/fleet/alerts.md#hostplanebackupfailing"}
  - interval: 1m
    input_series:
      - {series: 'hostplane_service_certificate_expiry_timestamp_seconds{certificate="ignition-ca",instance="1"}', values: 86400x70}
      - {series: 'hostplane_service_certificate_expiry_timestamp_seconds{certificate="ignition-ca",instance="2"}', values: 86400x70}
      - {series: 'hostplane_service_certificate_expiry_timestamp_seconds{certificate="webhooks"}', values: 2000000x70}
      - {series: 'hostplane_service_certificate_expiry_timestamp_seconds{certificate="ignition-server"}', values: NaN+0x70}
    alert_rule_test:
      - {alertname: HostplaneCertificatesExpiring, eval_time: 4m, exp_alerts: []}
      - alertname: HostplaneCertificatesExpiring
        eval_time: 61m
        exp_alerts:
          - exp_labels: {severity: warning, scope: fleet, certificate: ignition-ca}
            exp_annotations: {summary: "The certificate ignition-ca, which all clusters share, expires within two weeks.", runbook: "docs/guides/fleet/alerts.md#hostplanecertificatesexpiring"}
  - interval: 1m
    input_series:
      - {series: 'hostplane_cluster_backed_up{hosted_cluster="a/hourly",reason="BackupOverdue"}', values: 0x70}
      - {series: 'hostplane_cluster_backup_age_seconds{hosted_cluster="a/hourly"}', values: 9000+60x70}
      - {series: 'hostplane_cluster_backed_up{hosted_cluster="a/never",reason="NoBackupYet"}', values: 0x70}
      - {series: 'hostplane_cluster_backup_age_seconds{hosted_cluster="a/never"}', values: 100000+60x70}
      - {series: 'hostplane_cluster_backed_up{hosted_cluster="a/no-store",reason="NoBackupStore"}', values: 0x70}
      - {series: 'hostplane_cluster_backup_age_seconds{hosted_cluster="a/no-store"}', values: 0+60x70}
      - {series: 'hostplane_cluster_backed_up{hosted_cluster="a/new",reason="NoBackupYet"}', values: 0x70}
      - {series: 'hostplane_cluster_backup_age_seconds{hosted_cluster="a/new"}', values: 0+60x70}
      - {series: 'hostplane_cluster_backed_up{hosted_cluster="a/weekly",reason="AsExpected"}', values: 1x70}
      - {series: 'hostplane_cluster_backup_age_seconds{hosted_cluster="a/weekly"}', values: 500000+60x70}
      - {series: 'hostplane_cluster_backed_up{hosted_cluster="a/off",reason="BackupsOff"}', values: 0x70}
      - {series: 'hostplane_cluster_backed_up{hosted_cluster="a/openshift",reason="BackupsNotSupported"}', values: 0x70}
      - {series: 'hostplane_cluster_backup_age_seconds{hosted_cluster="a/off"}', values: 500000+60x70}
    alert_rule_test:
      - {alertname: HostplaneBackupOverdue, eval_time: 59m, exp_alerts: []}
      - alertname: HostplaneBackupOverdue
        eval_time: 61m
        exp_alerts:
          - exp_labels: {severity: warning, hosted_cluster: a/hourly, reason: BackupOverdue}
            exp_annotations: {summary: "a/hourly has no recent backup: BackupOverdue.", runbook: "docs/guides/fleet/alerts.md#hostplanebackupoverdue"}
          - exp_labels: {severity: warning, hosted_cluster: a/never, reason: NoBackupYet}
            exp_annotations: {summary: "a/never has no recent backup: NoBackupYet.", runbook: "docs/guides/fleet/alerts.md#hostplanebackupoverdue"}
          - exp_labels: {severity: warning, hosted_cluster: a/no-store, reason: NoBackupStore}
            exp_annotations: {summary: "a/no-store has no recent backup: NoBackupStore.", runbook: "docs/guides/fleet/alerts.md#hostplanebackupoverdue"}
