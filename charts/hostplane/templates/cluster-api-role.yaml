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
