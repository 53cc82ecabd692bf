{{- /* Kept, since a pod that names a missing class is refused: hosted clusters could not replace their pods. */}}
{{- if .Values.priorityClasses.install }}
{{- range list
  (dict "name" "hypershift-control-plane" "value" 100000000 "for" "controllers of hosted clusters")
  (dict "name" "hypershift-api-critical" "value" 100001000 "for" "API servers of hosted clusters")
  (dict "name" "hypershift-etcd" "value" 100002000 "for" "etcd members of hosted clusters")
  (dict "name" "hypershift-operator" "value" 100003000 "for" "services that manage hosted clusters")
}}
---
apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata:
  name: {{ .name }}
  labels:
    {{- include "hostplane.labels" $ | nindent 4 }}
  annotations:
    helm.sh/resource-policy: keep
value: {{ .value }}
description: For the {{ .for }}.
{{- end }}
{{- end }}
