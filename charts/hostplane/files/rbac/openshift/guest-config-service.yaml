# What openshift.enabled adds to guest-config-service's ClusterRole.
# A new kubeadmin password restarts the OAuth server.
- apiGroups: [apps]
  resources: [deployments]
  resourceNames: [oauth-openshift]
  verbs: [patch]
# A KubeVirt guest's ingress is passed through.
- apiGroups: [""]
  resources: [services]
  verbs: [create, patch, delete]
- apiGroups: [route.openshift.io]
  resources: [routes]
  verbs: [create, patch, delete]
- apiGroups: [route.openshift.io]
  resources: [routes/custom-host]
  verbs: [create, update]
