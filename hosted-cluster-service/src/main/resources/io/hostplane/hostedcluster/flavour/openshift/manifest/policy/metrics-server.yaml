# The way to the management cluster's Thanos, which management-kas closes.
podSelector:
  matchExpressions: [{key: hypershift.openshift.io/need-metrics-server-access, operator: Exists}]
policyTypes: [Egress]
egress:
  - to:
      - namespaceSelector: {matchLabels: {network.openshift.io/policy-group: monitoring}}
        podSelector: {matchLabels: {app.kubernetes.io/instance: thanos-querier, app.kubernetes.io/name: thanos-query}}
    ports: [{protocol: TCP, port: 9092}]
