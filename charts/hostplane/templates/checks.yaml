{{- /* Refuses what values.schema.json cannot, or not with a message that names the fix. Renders nothing. */}}

{{- $known := list }}
{{- range $path, $_ := .Files.Glob "files/rbac/*-service.yaml" }}
  {{- $known = append $known (base $path | trimSuffix ".yaml") }}
{{- end }}
{{- $layers := dict "properties" .Values.properties }}
{{- range $name, $service := .Values.services }}
  {{- if not (has $name $known) }}
    {{- fail (printf "services.%s is not a service. Use one of: %s." $name (join ", " $known)) }}
  {{- end }}
  {{- $_ := set $layers (printf "services.%s.properties" $name) $service.properties }}
{{- end }}

{{- $reserved := dict
  "server.address" "The probes depend on it."
  "server.port" "The probes depend on it."
  "management.server.port" "The probes depend on it."
  "spring.profiles.active" "Use the value profiles."
  "hostplane.pods.allowed-repositories" "Use the value allowedRepositories."
  "hostplane.leader-election.namespace" "The services may hold Leases in the release's namespace alone."
}}
{{- range $path, $properties := $layers }}
  {{- range $name, $_ := $properties }}
    {{- with get $reserved (splitList "[" $name | first) }}
      {{- fail (printf "Remove %s from %s. %s" $name $path .) }}
    {{- end }}
  {{- end }}
{{- end }}

{{- if and .Values.serviceMonitor.enabled .Values.networkPolicy.enabled (not .Values.networkPolicy.monitoringPeers) }}
  {{- fail "serviceMonitor.enabled is set, but the NetworkPolicy would refuse every scrape. Name Prometheus in networkPolicy.monitoringPeers." }}
{{- end }}
