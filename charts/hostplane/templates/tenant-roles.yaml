{{- if .Values.tenantRoles.install }}
{{- range $access := list "view" "edit" }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: hostplane-tenant-{{ $access }}
  labels:
    {{- include "hostplane.labels" $ | nindent 4 }}
    {{- if $.Values.tenantRoles.aggregate }}
    {{- /* Kubernetes itself passes view on to edit, and edit to admin. */}}
    rbac.authorization.k8s.io/aggregate-to-{{ $access }}: "true"
    {{- end }}
rules:
  {{- include "hostplane.rules" (list $ (printf "tenant/%s" $access)) | nindent 2 }}
{{- end }}
{{- end }}
