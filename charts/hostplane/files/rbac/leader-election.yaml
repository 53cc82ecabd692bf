# The rules of every service's Role, in the namespace of its Lease.
- apiGroups: [coordination.k8s.io]
  resources: [leases]
  verbs: [get, create, patch, update]
