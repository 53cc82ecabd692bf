# The rules of the ClusterRole hostplane-tenant-edit. Status and HostedControlPlanes are the services' alone.
- apiGroups: [hypershift.openshift.io]
  resources: [hostedclusters, nodepools]
  verbs: [get, list, watch, create, update, patch, delete, deletecollection]
- apiGroups: [hypershift.openshift.io]
  resources: [nodepools/scale]
  verbs: [get, update, patch]
