{{- if (get .Values.services "ignition-service" | default dict).enabled }}
{{- $service := .Values.ignition.service }}
{{- $metadata := include "hostplane.namespacedMetadata" (list . "ignition") | fromYaml }}
{{- with $service.annotations }}
  {{- $_ := set $metadata "annotations" . }}
{{- end }}
apiVersion: v1
kind: Service
metadata:
  {{- toYaml $metadata | nindent 2 }}
spec:
  type: {{ eq $service.type "Route" | ternary "ClusterIP" $service.type }}
  ipFamilyPolicy: PreferDualStack
  selector:
    {{- include "hostplane.selector" "ignition-service" | nindent 4 }}
  ports:
    - name: https
      port: 443
      targetPort: ignition
      {{- with (include "hostplane.ignition" . | fromYaml).nodePort }}
      nodePort: {{ . }}
      {{- end }}
{{- if eq $service.type "Route" }}
---
apiVersion: route.openshift.io/v1
kind: Route
metadata:
  {{- toYaml $metadata | nindent 2 }}
spec:
  {{- with .Values.ignition.address | default "" | trim }}
  host: {{ regexReplaceAll "[.]?(:[0-9]+)?$" (lower .) "" | quote }}
  {{- end }}
  to: {kind: Service, name: hostplane-ignition}
  port: {targetPort: https}
  # Workers pin the service's own CA.
  tls: {termination: passthrough}
{{- end }}
{{- end }}
