{{- range $name, $service := .Values.services }}
{{- if $service.enabled }}
{{- range $instance := include "hostplane.instances" (list $ $name) | splitList " " }}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  {{- include "hostplane.namespacedMetadata" (list $ $instance) | nindent 2 }}
spec:
  # Neither a single replica nor a broken one holds up a drain.
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels:
      {{- include "hostplane.selector" $instance | nindent 6 }}
{{- end }}
{{- end }}
{{- end }}
