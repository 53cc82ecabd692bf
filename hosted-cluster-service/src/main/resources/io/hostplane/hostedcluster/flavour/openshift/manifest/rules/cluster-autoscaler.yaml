- apiGroups: [cluster.x-k8s.io]
  resources: [machinedeployments, machinedeployments/scale, machines, machinesets, machinesets/scale, machinepools, machinepools/scale]
  verbs: ["*"]
- {apiGroups: [apiextensions.k8s.io], resources: [customresourcedefinitions], verbs: [get, list, watch]}
# Machine templates say how large a node of an empty pool would be.
- {apiGroups: [infrastructure.cluster.x-k8s.io], resources: ["*"], verbs: [get, list, watch]}
- {apiGroups: [capi-provider.agent-install.openshift.io], resources: [agentmachinetemplates], verbs: [get, list]}
