# What the operator of today's payloads uses, and hands on to the components that it deploys.
- {apiGroups: [hypershift.openshift.io], resources: ["*"], verbs: ["*"]}
- {apiGroups: [certificates.hypershift.openshift.io], resources: ["*"], verbs: ["*"]}
- apiGroups:
    - bootstrap.cluster.x-k8s.io
    - controlplane.cluster.x-k8s.io
    - infrastructure.cluster.x-k8s.io
    - machines.cluster.x-k8s.io
    - exp.infrastructure.cluster.x-k8s.io
    - addons.cluster.x-k8s.io
    - exp.cluster.x-k8s.io
    - cluster.x-k8s.io
    - monitoring.coreos.com
    - monitoring.rhobs
    - capi-provider.agent-install.openshift.io
  resources: ["*"]
  verbs: ["*"]
# No wildcard here: it would include bind and escalate.
- apiGroups: [rbac.authorization.k8s.io]
  resources: [roles, rolebindings]
  verbs: [get, list, watch, create, update, patch, delete]
- {apiGroups: [route.openshift.io], resources: ["*"], verbs: ["*"]}
- {apiGroups: [image.openshift.io], resources: ["*"], verbs: ["*"]}
- apiGroups: [""]
  resources:
    [events, configmaps, configmaps/finalizers, persistentvolumeclaims, pods, pods/log, secrets, nodes, serviceaccounts, services, endpoints]
  verbs: ["*"]
- {apiGroups: [apps], resources: [deployments, replicasets, statefulsets], verbs: ["*"]}
- {apiGroups: [batch], resources: [cronjobs, jobs], verbs: ["*"]}
- {apiGroups: [policy], resources: [poddisruptionbudgets], verbs: ["*"]}
- {apiGroups: [coordination.k8s.io], resources: [leases], verbs: ["*"]}
- {apiGroups: [discovery.k8s.io], resources: [endpointslices, endpointslices/restricted], verbs: ["*"]}
- apiGroups: [cluster.x-k8s.io]
  resources: [machinedeployments, machinedeployments/scale, machines, machinesets, machinesets/scale, machinepools, machinepools/scale]
  verbs: ["*"]
- {apiGroups: [apiextensions.k8s.io], resources: [customresourcedefinitions], verbs: [get, list, watch]}
# For the KubeVirt storage driver.
- {apiGroups: [kubevirt.io], resources: [virtualmachines, virtualmachines/finalizers, virtualmachineinstances], verbs: ["*"]}
- {apiGroups: [cdi.kubevirt.io], resources: [datavolumes], verbs: [get, create, delete]}
- apiGroups: [subresources.kubevirt.io]
  resources:
    [virtualmachineinstances/addvolume, virtualmachineinstances/removevolume, virtualmachines/addvolume, virtualmachines/removevolume]
  verbs: [update]
- {apiGroups: [snapshot.storage.k8s.io], resources: [volumesnapshots], verbs: [get, create, delete]}
