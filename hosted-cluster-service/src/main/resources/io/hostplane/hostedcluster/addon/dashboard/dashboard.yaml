# In the form of Grafana's that OpenShift's console reads too.
title: Hosted cluster __NAMESPACE__/__NAME__
schemaVersion: 16
tags: [hostplane]
time: {from: now-1h, to: now}
templating: {list: []}
rows:
  - title: Control plane
    showTitle: true
    panels:
      - id: 1
        title: CPU
        type: graph
        span: 4
        targets:
          - expr: sum by (pod) (rate(container_cpu_usage_seconds_total{namespace="__CONTROL_PLANE_NAMESPACE__",container!=""}[5m]))
            legendFormat: "{{pod}}"
      - id: 2
        title: Memory
        type: graph
        span: 4
        yaxes: [{format: bytes}, {format: short}]
        targets:
          - expr: sum by (pod) (container_memory_working_set_bytes{namespace="__CONTROL_PLANE_NAMESPACE__",container!=""})
            legendFormat: "{{pod}}"
      - id: 3
        title: Restarts in the last hour
        type: graph
        span: 4
        targets:
          - expr: sum by (pod) (increase(kube_pod_container_status_restarts_total{namespace="__CONTROL_PLANE_NAMESPACE__"}[1h]))
            legendFormat: "{{pod}}"
  - title: Workers
    showTitle: true
    panels:
      - id: 4
        title: Nodes
        type: graph
        span: 12
        targets:
          - expr: max by (name) (hypershift_nodepools_size{_id="__CLUSTER_ID__"})
            legendFormat: "{{name}} wanted"
          - expr: max by (name) (hypershift_nodepools_available_replicas{_id="__CLUSTER_ID__"})
            legendFormat: "{{name}} available"
