# Added to hosted-cluster-service's ClusterRole with openshift.enabled.
# The Roles of an OpenShift payload hold wildcards, and only escalate and bind let the service grant what it lacks.
# Server-side apply names its object even when it creates one, so create too is held to these names.
- apiGroups: [rbac.authorization.k8s.io]
  resources: [roles]
  verbs: [create, patch, escalate, bind]
  resourceNames: &payload-roles
    - control-plane-operator
    - cluster-api
    - capi-provider
    - machine-approver
    - cluster-autoscaler-management
    - ignition-server
    - ignition-server-proxy
- apiGroups: [rbac.authorization.k8s.io]
  resources: [rolebindings]
  verbs: [create, patch]
  resourceNames: *payload-roles
