{{- range $name, $service := .Values.services }}
{{- if $service.enabled }}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  {{- include "hostplane.namespacedMetadata" (list $ $name) | nindent 2 }}
spec:
  # Neither a single replica nor a broken one holds up a drain.
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels:
      {{- include "hostplane.selector" $name | nindent 6 }}
{{- end }}
{{- end }}
