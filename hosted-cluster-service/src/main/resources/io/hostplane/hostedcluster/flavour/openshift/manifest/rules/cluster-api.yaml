- apiGroups:
    - bootstrap.cluster.x-k8s.io
    - controlplane.cluster.x-k8s.io
    - infrastructure.cluster.x-k8s.io
    - machines.cluster.x-k8s.io
    - exp.infrastructure.cluster.x-k8s.io
    - addons.cluster.x-k8s.io
    - exp.cluster.x-k8s.io
    - cluster.x-k8s.io
  resources: ["*"]
  verbs: ["*"]
- apiGroups: [hypershift.openshift.io]
  resources: [hostedcontrolplanes, hostedcontrolplanes/status]
  verbs: [get, list, watch, delete, patch, update]
- {apiGroups: [""], resources: [configmaps, secrets], verbs: [get, list, watch]}
- {apiGroups: [""], resources: [events], verbs: [create, update, patch]}
- {apiGroups: [coordination.k8s.io], resources: [leases], verbs: ["*"]}
- {apiGroups: [capi-provider.agent-install.openshift.io], resources: ["*"], verbs: ["*"]}
