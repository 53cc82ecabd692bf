# Those of the components that run in the control plane, which the guest's version operator leaves out.
apiVersion: v1
kind: Namespace
metadata:
  name: kube-system
  labels:
    pod-security.kubernetes.io/enforce: privileged
    pod-security.kubernetes.io/audit: privileged
    pod-security.kubernetes.io/warn: privileged
    security.openshift.io/scc.podSecurityLabelSync: "false"
---
apiVersion: v1
kind: Namespace
metadata:
  name: openshift-infra
  labels:
    pod-security.kubernetes.io/enforce: privileged
    pod-security.kubernetes.io/audit: privileged
    pod-security.kubernetes.io/warn: privileged
---
apiVersion: v1
kind: Namespace
metadata:
  name: openshift-kube-apiserver
  labels:
    openshift.io/cluster-monitoring: "true"
---
apiVersion: v1
kind: Namespace
metadata:
  name: openshift-ingress
  labels:
    openshift.io/cluster-monitoring: "true"
    network.openshift.io/policy-group: ingress
---
apiVersion: v1
kind: Namespace
metadata: {name: openshift-apiserver}
---
apiVersion: v1
kind: Namespace
metadata: {name: openshift-authentication}
---
apiVersion: v1
kind: Namespace
metadata: {name: openshift-cloud-controller-manager}
---
apiVersion: v1
kind: Namespace
metadata: {name: openshift-controller-manager}
---
apiVersion: v1
kind: Namespace
metadata: {name: openshift-etcd}
---
apiVersion: v1
kind: Namespace
metadata: {name: openshift-kube-controller-manager}
---
apiVersion: v1
kind: Namespace
metadata: {name: openshift-kube-scheduler}
---
apiVersion: v1
kind: Namespace
metadata: {name: openshift-route-controller-manager}
