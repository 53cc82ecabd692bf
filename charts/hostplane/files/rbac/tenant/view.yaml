# The rules of the ClusterRole hostplane-tenant-view. A kubeconfig is a Secret, and is not among them.
- apiGroups: [hypershift.openshift.io]
  resources: [hostedclusters, nodepools]
  verbs: [get, list, watch]
