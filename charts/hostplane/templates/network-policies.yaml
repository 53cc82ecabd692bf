{{- range $name, $service := .Values.services }}
{{- if and $service.enabled $.Values.networkPolicy.enabled }}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  {{- include "hostplane.namespacedMetadata" (list $ $name) | nindent 2 }}
spec:
  podSelector:
    matchLabels:
      {{- include "hostplane.selector" $name | nindent 6 }}
  # The kubelet's probes pass any policy. Egress stays open: no selector names the API server.
  policyTypes: [Ingress]
  {{- $webhooks := include "hostplane.servesWebhooks" (list $ $name) }}
  {{- if or $.Values.networkPolicy.monitoringPeers (eq $name "ignition-service") $webhooks }}
  ingress:
  {{- end }}
  {{- if $webhooks }}
    # No selector names the API server.
    - ports:
        - {protocol: TCP, port: 9443}
  {{- end }}
  {{- if eq $name "ignition-service" }}
    # Workers come from anywhere.
    - ports:
        - {protocol: TCP, port: 9090}
  {{- end }}
  {{- with $.Values.networkPolicy.monitoringPeers }}
    - ports:
        - {protocol: TCP, port: 8080}
      from:
        {{- toYaml . | nindent 8 }}
  {{- end }}
{{- end }}
{{- end }}
