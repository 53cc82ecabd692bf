# A joining node has no identity yet.
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata: {namespace: kube-public, name: "kubeadm:bootstrap-signer-clusterinfo"}
rules:
  - {apiGroups: [""], resources: [configmaps], resourceNames: [cluster-info], verbs: [get]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {namespace: kube-public, name: "kubeadm:bootstrap-signer-clusterinfo"}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: "kubeadm:bootstrap-signer-clusterinfo"}
subjects:
  - {apiGroup: rbac.authorization.k8s.io, kind: User, name: "system:anonymous"}
