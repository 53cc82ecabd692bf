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

{{- /* Spelt as Spring compares names: in lower case, with no dash, underscore or index. */}}
{{- $reserved := dict
  "server.address" "The probes depend on it."
  "server.port" "The probes depend on it."
  "management.server.port" "The probes depend on it."
  "spring.profiles.active" "Use the value profiles."
  "hostplane.pods.allowedrepositories" "Use the value allowedRepositories."
  "hostplane.ignition.address" "Use the value ignition.address."
  "hostplane.ignition.bindaddress" "The Service hostplane-ignition depends on it."
  "hostplane.ignition.port" "The Service hostplane-ignition depends on it."
  "hostplane.webhooks.service" "Use the value webhooks.enabled."
  "hostplane.webhooks.bindaddress" "The Service hostplane-webhooks depends on it."
  "hostplane.webhooks.port" "Use the value webhooks.port."
  "hostplane.requestserving.enabled" "Use the value requestServing.enabled."
  "hostplane.sharedingress.enabled" "Use the value sharedIngress.enabled."
  "hostplane.config.configmap" "Use the service's value propertiesFrom, which grants the permission."
  "hostplane.config.secret" "Use the service's value propertiesFrom, which grants the permission."
  "hostplane.shard.name" "Use the value shards."
  "hostplane.leaderelection.namespace" "The services may hold Leases in the release's namespace alone."
}}
{{- $jobs := include "hostplane.fleetJobs" . | fromYaml }}
{{- if not $jobs.webhooks }}
  {{- range list "hostplane.webhooks.defaulting" "hostplane.webhooks.validating" }}
    {{- $_ := set $reserved . "Set the value webhooks.enabled, which grants the permissions." }}
  {{- end }}
{{- end }}
{{- range (get .Values.services "hosted-cluster-service" | default dict).env }}
  {{- if and (eq .name "MANAGED_SERVICE") (eq (.value | default "" | trim | upper) "ARO-HCP") (not (get $jobs "shared-ingress")) }}
    {{- fail "MANAGED_SERVICE=ARO-HCP runs the shared router. Set sharedIngress.enabled, which grants the permissions." }}
  {{- end }}
{{- end }}
{{- range $path, $properties := $layers }}
  {{- $flat := dict }}
  {{- include "hostplane.flatten" (list $flat "" $properties) }}
  {{- range $name, $_ := $flat }}
    {{- with get $reserved (regexReplaceAll "[-_]|[.]?\\[.*|[.][0-9]+$" (lower $name) "") }}
      {{- fail (printf "Remove %s from %s. %s" $name $path .) }}
    {{- end }}
  {{- end }}
{{- end }}

{{- if has "default" (.Values.shards | default list) }}
  {{- fail "Remove default from shards. That shard always runs." }}
{{- end }}

{{- range $label, $_ := include "hostplane.selector" "any" | fromYaml }}
  {{- if hasKey ($.Values.podLabels | default dict) $label }}
    {{- fail (printf "Remove %s from podLabels. The services' pods are selected by it." $label) }}
  {{- end }}
{{- end }}

{{- if and .Values.serviceMonitor.enabled .Values.networkPolicy.enabled (not .Values.networkPolicy.monitoringPeers) }}
  {{- fail "serviceMonitor.enabled is set, but the NetworkPolicy would refuse every scrape. Name Prometheus in networkPolicy.monitoringPeers." }}
{{- end }}

{{- if eq .Values.ignition.service.type "Route" }}
  {{- if .Values.ignition.service.nodePort }}
    {{- fail "Remove ignition.service.nodePort. A Route has none." }}
  {{- end }}
  {{- if regexMatch "^\\[|^[0-9.]+(:|$)" (.Values.ignition.address | default "" | trim) }}
    {{- fail "ignition.address is an IP address. A Route needs a DNS name." }}
  {{- end }}
{{- end }}
