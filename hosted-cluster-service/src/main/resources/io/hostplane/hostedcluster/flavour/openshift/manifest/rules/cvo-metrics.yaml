# The operator hands this on to the cluster-version-operator, and may grant only what it holds.
- {apiGroups: [metrics.k8s.io], resources: [pods], verbs: [get]}
