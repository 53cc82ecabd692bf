{{- range $name, $service := .Values.services }}
{{- if and $service.enabled $.Values.serviceMonitor.enabled }}
{{- range $instance := include "hostplane.instances" (list $ $name) | splitList " " }}
{{- $metadata := include "hostplane.namespacedMetadata" (list $ $instance) | fromYaml }}
---
apiVersion: v1
kind: Service
metadata:
  {{- toYaml $metadata | nindent 2 }}
spec:
  clusterIP: None
  selector:
    {{- include "hostplane.selector" $instance | nindent 4 }}
  ports:
    - {name: actuator, port: 8080, targetPort: actuator}
---
apiVersion: monitoring.coreos.com/v1
kind: ServiceMonitor
metadata:
  {{- merge $metadata (dict "labels" ($.Values.serviceMonitor.labels | default dict)) | toYaml | nindent 2 }}
spec:
  selector:
    matchLabels:
      {{- include "hostplane.selector" $instance | nindent 6 }}
  endpoints:
    - port: actuator
      path: /actuator/prometheus
      interval: {{ $.Values.serviceMonitor.interval }}
{{- end }}
{{- end }}
{{- end }}
