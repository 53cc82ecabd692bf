apiVersion: v1
kind: Namespace
metadata: {name: openshift-cluster-csi-drivers}
---
apiVersion: storage.k8s.io/v1
kind: CSIDriver
metadata: {name: csi.kubevirt.io}
spec: {attachRequired: true, podInfoOnMount: true, fsGroupPolicy: ReadWriteOnceWithFSType}
---
apiVersion: v1
kind: ServiceAccount
metadata: {namespace: openshift-cluster-csi-drivers, name: kubevirt-csi-controller-sa}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {name: kubevirt-csi-controller-cr}
rules:
  - {apiGroups: [""], resources: [persistentvolumes], verbs: [get, list, watch, patch, update, create, delete]}
  - {apiGroups: [""], resources: [persistentvolumeclaims], verbs: [get, list, watch, patch, update]}
  - {apiGroups: [""], resources: [events], verbs: [list, watch, create, patch, update]}
  - {apiGroups: [storage.k8s.io], resources: [csinodes, storageclasses], verbs: [get, list, watch]}
  - apiGroups: [storage.k8s.io]
    resources: [volumeattachments, volumeattachments/status]
    verbs: [get, list, watch, patch, update]
  - apiGroups: [security.openshift.io]
    resources: [securitycontextconstraints]
    resourceNames: [privileged]
    verbs: [use]
  - {apiGroups: [""], resources: [nodes], verbs: [get, list, watch]}
  - {apiGroups: [""], resources: [secrets], verbs: [get, list]}
  - {apiGroups: [""], resources: [persistentvolumeclaims/status], verbs: [patch, update]}
  - {apiGroups: [snapshot.storage.k8s.io], resources: [volumesnapshotclasses], verbs: [get, list, watch]}
  - {apiGroups: [snapshot.storage.k8s.io], resources: [volumesnapshots], verbs: [get, list, watch, patch, update]}
  - apiGroups: [snapshot.storage.k8s.io]
    resources: [volumesnapshotcontents]
    verbs: [get, list, watch, patch, update, create, delete]
  - apiGroups: [snapshot.storage.k8s.io]
    resources: [volumesnapshots/status, volumesnapshotcontents/status]
    verbs: [patch, update]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: {name: kubevirt-csi-controller-binding}
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: kubevirt-csi-controller-cr
subjects:
  - {kind: ServiceAccount, namespace: openshift-cluster-csi-drivers, name: kubevirt-csi-controller-sa}
---
apiVersion: v1
kind: ServiceAccount
metadata: {namespace: openshift-cluster-csi-drivers, name: kubevirt-csi-node-sa}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {name: kubevirt-csi-node-cr}
rules:
  - {apiGroups: [""], resources: [persistentvolumes], verbs: [get, list, watch, patch, update, create, delete]}
  - {apiGroups: [""], resources: [persistentvolumeclaims], verbs: [get, list, watch, patch, update]}
  - {apiGroups: [""], resources: [events], verbs: [list, watch, create, patch, update]}
  - {apiGroups: [storage.k8s.io], resources: [csinodes, storageclasses], verbs: [get, list, watch]}
  - apiGroups: [storage.k8s.io]
    resources: [volumeattachments, volumeattachments/status]
    verbs: [get, list, watch, patch, update]
  - apiGroups: [security.openshift.io]
    resources: [securitycontextconstraints]
    resourceNames: [privileged]
    verbs: [use]
  - {apiGroups: [""], resources: [nodes], verbs: [get, list, watch, patch, update]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: {name: kubevirt-csi-node-binding}
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: kubevirt-csi-node-cr
subjects:
  - {kind: ServiceAccount, namespace: openshift-cluster-csi-drivers, name: kubevirt-csi-node-sa}
