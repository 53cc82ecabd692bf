# Added to hosted-cluster-service's ClusterRole with webhooks.enabled.
- apiGroups: [admissionregistration.k8s.io]
  resources: [mutatingwebhookconfigurations, validatingwebhookconfigurations]
  verbs: [list, watch]
- apiGroups: [admissionregistration.k8s.io]
  resources: [mutatingwebhookconfigurations, validatingwebhookconfigurations]
  resourceNames: [hypershift.openshift.io]
  verbs: [create, patch]
# It owns the registrations, so that an uninstall removes them.
- apiGroups: [rbac.authorization.k8s.io]
  resources: [clusterroles]
  resourceNames: [hostplane-hosted-cluster-service]
  verbs: [get]
