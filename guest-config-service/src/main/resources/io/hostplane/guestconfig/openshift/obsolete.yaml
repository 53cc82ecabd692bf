# Deleted once, on every platform.
apiVersion: apps/v1
kind: Deployment
metadata: {namespace: openshift-dns-operator, name: dns-operator}
---
apiVersion: apps/v1
kind: Deployment
metadata: {namespace: openshift-network-operator, name: network-operator}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: {name: default-account-cluster-network-operator}
---
apiVersion: apps/v1
kind: Deployment
metadata: {namespace: openshift-cluster-node-tuning-operator, name: cluster-node-tuning-operator}
---
apiVersion: apps/v1
kind: Deployment
metadata: {namespace: openshift-image-registry, name: cluster-image-registry-operator}
