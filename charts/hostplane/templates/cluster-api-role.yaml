{{- /* Shared by all OpenShift clusters, so it is no cluster's to make or delete. One that HyperShift left is used as it is. */}}
{{- if .Values.openshift.enabled }}
{{- $existing := lookup "rbac.authorization.k8s.io/v1" "ClusterRole" "" "hypershift-cluster-api" }}
{{- if or (not $existing) (eq (dig "metadata" "annotations" "meta.helm.sh/release-name" "" $existing) .Release.Name) }}
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: hypershift-cluster-api
  labels:
    {{- include "hostplane.labels" . | nindent 4 }}
  annotations:
    # Running clusters need it after an uninstall.
    helm.sh/resource-policy: keep
rules:
  {{- include "hostplane.rules" (list . "openshift/cluster-api") | nindent 2 }}
{{- end }}
{{- end }}
---
# The management cluster's own Cluster API, if it has one, reads a Cluster's control plane and makes itself its owner.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: hostplane-control-planes-for-cluster-api
  labels:
    {{- include "hostplane.labels" . | nindent 4 }}
    cluster.x-k8s.io/aggregate-to-manager: "true"
rules:
  - apiGroups: [hypershift.openshift.io]
    resources: [hostedcontrolplanes]
    verbs: [get, list, watch, patch, update, delete]
