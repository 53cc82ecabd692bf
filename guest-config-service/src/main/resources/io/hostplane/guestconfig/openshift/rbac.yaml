# For the control plane's controllers, and for workers that join.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {name: "system:openshift:controller:cluster-csr-approver-controller"}
rules:
  - {apiGroups: [certificates.k8s.io], resources: [certificatesigningrequests], verbs: [get, list, watch]}
  - {apiGroups: [certificates.k8s.io], resources: [certificatesigningrequests/approval], verbs: [update]}
  - apiGroups: [certificates.k8s.io]
    resources: [signers]
    resourceNames: [kubernetes.io/kube-apiserver-client]
    verbs: [approve]
  - {apiGroups: [""], resources: [events], verbs: [create, patch, update]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: {name: "system:openshift:controller:cluster-csr-approver-controller"}
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: system:openshift:controller:cluster-csr-approver-controller
subjects:
  - {kind: ServiceAccount, namespace: openshift-infra, name: cluster-csr-approver-controller}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {name: "system:openshift:controller:namespace-security-allocation-controller"}
rules:
  - apiGroups: [security.openshift.io, security.internal.openshift.io]
    resources: [rangeallocations]
    verbs: [get, create, update]
  - {apiGroups: [""], resources: [namespaces], verbs: [get, list, watch, patch, update]}
  - {apiGroups: [""], resources: [events], verbs: [create, patch, update]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: {name: "system:openshift:controller:namespace-security-allocation-controller"}
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: system:openshift:controller:namespace-security-allocation-controller
subjects:
  - {kind: ServiceAccount, namespace: openshift-infra, name: namespace-security-allocation-controller}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {name: "system:openshift:controller:podsecurity-admission-label-syncer-controller"}
rules:
  - {apiGroups: [""], resources: [namespaces], verbs: [get, list, watch, patch, update]}
  - {apiGroups: [""], resources: [serviceaccounts], verbs: [get, list, watch]}
  - {apiGroups: [security.openshift.io], resources: [securitycontextconstraints], verbs: [get, list, watch]}
  - apiGroups: [rbac.authorization.k8s.io]
    resources: [clusterroles, clusterrolebindings, roles, rolebindings]
    verbs: [get, list, watch]
  - {apiGroups: [""], resources: [events], verbs: [create, patch, update]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: {name: "system:openshift:controller:podsecurity-admission-label-syncer-controller"}
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: system:openshift:controller:podsecurity-admission-label-syncer-controller
subjects:
  - {kind: ServiceAccount, namespace: openshift-infra, name: podsecurity-admission-label-syncer-controller}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {name: "system:openshift:openshift-controller-manager:image-trigger-controller"}
rules:
  - {apiGroups: [apps], resources: [daemonsets, deployments, statefulsets], verbs: [get, list, watch, update]}
  - {apiGroups: [batch], resources: [cronjobs], verbs: [get, list, watch, update]}
  - {apiGroups: [apps.openshift.io], resources: [deploymentconfigs], verbs: [get, list, watch, update]}
  - {apiGroups: [build.openshift.io], resources: [buildconfigs], verbs: [get, list, watch, update]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: {name: "system:openshift:openshift-controller-manager:image-trigger-controller"}
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: system:openshift:openshift-controller-manager:image-trigger-controller
subjects:
  - {kind: ServiceAccount, namespace: openshift-infra, name: image-trigger-controller}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {name: "system:deployer"}
rules:
  - {apiGroups: [""], resources: [replicationcontrollers], verbs: [get, list, watch, patch, update, delete]}
  - {apiGroups: [""], resources: [replicationcontrollers/scale], verbs: [get, update]}
  - {apiGroups: [""], resources: [pods], verbs: [get, list, watch, create]}
  - {apiGroups: [""], resources: [pods/log], verbs: [get]}
  - {apiGroups: [""], resources: [events], verbs: [list, create]}
  - {apiGroups: ["", image.openshift.io], resources: [imagestreamtags, imagetags], verbs: [create, update]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: {name: "system:deployer"}
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: system:deployer
subjects:
  - {kind: ServiceAccount, namespace: openshift-infra, name: default-rolebindings-controller}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata: {namespace: kube-system, name: "system:openshift:leader-election-lock-kube-controller-manager"}
rules:
  - {apiGroups: [""], resources: [configmaps, leases], verbs: [create]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {namespace: kube-system, name: "system:openshift:leader-election-lock-kube-controller-manager"}
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: system:openshift:leader-election-lock-kube-controller-manager
subjects:
  - {apiGroup: rbac.authorization.k8s.io, kind: User, name: "system:kube-controller-manager"}
  - {kind: ServiceAccount, namespace: openshift-infra, name: namespace-security-allocation-controller}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: {name: create-csrs-for-bootstrapping}
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: system:node-bootstrapper
subjects:
  - {apiGroup: rbac.authorization.k8s.io, kind: User, name: "system:serviceaccount:openshift-machine-config-operator:node-bootstrapper"}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: {name: system-bootstrap-node-renewal}
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: system:certificates.k8s.io:certificatesigningrequests:selfnodeclient
subjects:
  - {apiGroup: rbac.authorization.k8s.io, kind: Group, name: "system:nodes"}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: {name: hypershift-metrics-client}
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: system:monitoring
subjects:
  - {apiGroup: rbac.authorization.k8s.io, kind: User, name: "system:serviceaccount:hypershift:prometheus"}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {namespace: kube-system, name: authentication-reader-for-authenticated-users}
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: extension-apiserver-authentication-reader
subjects:
  - {apiGroup: rbac.authorization.k8s.io, kind: Group, name: "system:authenticated"}
