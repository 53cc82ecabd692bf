# Added to hosted-cluster-service's ClusterRole with openshift.enabled or sharedIngress.enabled.
- apiGroups: [operator.openshift.io]
  resources: [ingresscontrollers]
  resourceNames: [default]
  verbs: [list, watch, patch]
