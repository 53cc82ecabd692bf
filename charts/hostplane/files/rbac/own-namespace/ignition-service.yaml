# What ignition-service's Role has besides the rules for its Lease.
# The fleet's CA and the listener's certificate.
- apiGroups: [""]
  resources: [secrets]
  verbs: [create]
