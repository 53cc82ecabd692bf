{{- range $name, $service := .Values.services }}
{{- if $service.enabled }}
---
apiVersion: v1
kind: ConfigMap
metadata:
  {{- include "hostplane.namespacedMetadata" (list $ $name) | nindent 2 }}
data:
  application.yaml: |
    {{- include "hostplane.properties" (list $ $name) | trim | nindent 4 }}
{{- end }}
{{- end }}
