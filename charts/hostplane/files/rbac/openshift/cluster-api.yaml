# The rules of the ClusterRole hypershift-cluster-api, to which every cluster's Cluster API controllers are bound.
- apiGroups: [apiextensions.k8s.io]
  resources: [customresourcedefinitions]
  verbs: [get, list, watch]
