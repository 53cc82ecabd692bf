{{- /* Templates, since Helm never upgrades what is in a chart's crds folder. Kept, since deleting one deletes every cluster. */}}
{{- if .Values.crds.install }}
{{- range $path, $_ := .Files.Glob "files/crds/*.yaml" }}
{{- $crd := $.Files.Get $path | fromYaml }}
---
apiVersion: {{ $crd.apiVersion }}
kind: {{ $crd.kind }}
metadata:
  name: {{ $crd.metadata.name }}
  labels:
    {{- include "hostplane.labels" $ | nindent 4 }}
    {{- with $crd.metadata.labels }}
    {{- toYaml . | nindent 4 }}
    {{- end }}
  annotations:
    helm.sh/resource-policy: keep
spec:
  {{- toYaml $crd.spec | nindent 2 }}
{{- end }}
{{- end }}
