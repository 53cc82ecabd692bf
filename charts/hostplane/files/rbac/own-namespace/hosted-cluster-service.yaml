# What hosted-cluster-service's Role has besides the rules for its Lease.
# Its own pod says which image it runs.
- apiGroups: [""]
  resources: [pods]
  verbs: [get]
