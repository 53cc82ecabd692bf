# Deleted once, on the platforms whose control planes run the storage operators.
apiVersion: apps/v1
kind: Deployment
metadata: {namespace: openshift-cluster-storage-operator, name: cluster-storage-operator}
---
apiVersion: apps/v1
kind: Deployment
metadata: {namespace: openshift-cluster-storage-operator, name: csi-snapshot-controller-operator}
---
apiVersion: apps/v1
kind: Deployment
metadata: {namespace: openshift-cluster-storage-operator, name: csi-snapshot-controller}
---
apiVersion: apps/v1
kind: Deployment
metadata: {namespace: openshift-cluster-storage-operator, name: csi-snapshot-webhook}
---
apiVersion: apps/v1
kind: Deployment
metadata: {namespace: openshift-cluster-csi-drivers, name: aws-ebs-csi-driver-operator}
---
apiVersion: apps/v1
kind: Deployment
metadata: {namespace: openshift-cluster-csi-drivers, name: aws-ebs-csi-driver-controller}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: machineconfigs.machineconfiguration.openshift.io}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: machineconfigpools.machineconfiguration.openshift.io}
