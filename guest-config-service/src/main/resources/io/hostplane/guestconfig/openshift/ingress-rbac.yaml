# For the controller that makes a Route of each Ingress.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {name: "system:openshift:openshift-controller-manager:ingress-to-route-controller"}
rules:
  - {apiGroups: [""], resources: [secrets, services], verbs: [get, list, watch]}
  - {apiGroups: [networking.k8s.io], resources: [ingresses], verbs: [get, list, watch]}
  - {apiGroups: [networking.k8s.io], resources: [ingresses/status], verbs: [update]}
  - {apiGroups: [route.openshift.io], resources: [routes], verbs: [get, list, watch, create, patch, update, delete]}
  - {apiGroups: [route.openshift.io], resources: [routes/custom-host], verbs: [create, update]}
  - {apiGroups: [""], resources: [events], verbs: [create, patch, update]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: {name: "system:openshift:openshift-controller-manager:ingress-to-route-controller"}
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: system:openshift:openshift-controller-manager:ingress-to-route-controller
subjects:
  - {kind: ServiceAccount, namespace: openshift-infra, name: ingress-to-route-controller}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata: {namespace: openshift-route-controller-manager, name: openshift-route-controllers}
rules:
  - {apiGroups: [coordination.k8s.io], resources: [leases], verbs: [create]}
  - apiGroups: [coordination.k8s.io]
    resources: [leases]
    resourceNames: [openshift-route-controllers]
    verbs: [get, update]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {namespace: openshift-route-controller-manager, name: openshift-route-controllers}
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: openshift-route-controllers
subjects:
  - {kind: ServiceAccount, namespace: openshift-infra, name: ingress-to-route-controller}
