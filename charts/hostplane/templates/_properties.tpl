{{/* A service's application.yaml. Takes a list of the root and the service's name. */}}
{{- define "hostplane.properties" -}}
{{- $values := (first .).Values }}
{{- $service := get $values.services (last .) }}
{{- $properties := dict "server.address" "0.0.0.0" "server.port" 8080 }}
{{- $_ := set $properties "hostplane.openshift.enabled" $values.openshift.enabled }}
{{- with concat ($values.profiles | default list) ($service.profiles | default list) | uniq }}
  {{- $_ := set $properties "spring.profiles.active" . }}
{{- end }}
{{- with ($service.propertiesFrom | default dict).configMap }}
  {{- $_ := set $properties "hostplane.config.config-map" . }}
{{- end }}
{{- with ($service.propertiesFrom | default dict).secret }}
  {{- $_ := set $properties "hostplane.config.secret" . }}
{{- end }}
{{- with $values.allowedRepositories }}
  {{- $_ := set $properties "hostplane.pods.allowed-repositories" . }}
  {{- if $values.openshift.enabled }}
    {{- $_ := set $properties "hostplane.tenants.allowed-repositories" . }}
  {{- end }}
{{- end }}
{{- if eq (last .) "hosted-cluster-service" }}
  {{- $jobs := include "hostplane.fleetJobs" (first .) | fromYaml }}
  {{- $_ := set $properties "hostplane.installation.pod-name" "${HOSTNAME:}" }}
  {{- $_ := set $properties "hostplane.request-serving.enabled" (get $jobs "request-serving") }}
  {{- $_ := set $properties "hostplane.shared-ingress.enabled" (get $jobs "shared-ingress") }}
  {{- $_ := set $properties "hostplane.management.route-selector" (get $jobs "route-selector") }}
  {{- if $jobs.webhooks }}
    {{- $_ := set $properties "hostplane.webhooks.defaulting" true }}
    {{- $_ := set $properties "hostplane.webhooks.validating" true }}
    {{- $_ := set $properties "hostplane.webhooks.service" "hostplane-webhooks" }}
    {{- $_ := set $properties "hostplane.webhooks.bind-address" "0.0.0.0" }}
    {{- $_ := set $properties "hostplane.webhooks.port" (include "hostplane.webhookPort" (first .)) }}
  {{- end }}
{{- end }}
{{- if eq (last .) "ignition-service" }}
  {{- $_ := set $properties "hostplane.ignition.address" (include "hostplane.ignition" (first .) | fromYaml).address }}
  {{- $_ := set $properties "hostplane.ignition.bind-address" "0.0.0.0" }}
  {{- $_ := set $properties "hostplane.ignition.port" 9090 }}
{{- end }}
{{- include "hostplane.flatten" (list $properties "" $values.properties) }}
{{- include "hostplane.flatten" (list $properties "" $service.properties) }}
{{- range $name, $value := $properties }}
  {{- printf "%q: %s\n" $name (include "hostplane.text" $value) }}
{{- end }}
{{- end }}

{{/* Sets nested properties in a dict by their dotted names. Takes a list of the dict, a prefix and the properties. */}}
{{- define "hostplane.flatten" -}}
{{- $flat := first . }}
{{- $prefix := index . 1 }}
{{- range $name, $value := last . }}
  {{- if kindIs "map" $value }}
    {{- include "hostplane.flatten" (list $flat (print $prefix $name ".") $value) }}
  {{- else }}
    {{- $_ := set $flat (print $prefix $name) $value }}
  {{- end }}
{{- end }}
{{- end }}

{{/* A value as quoted text on one line, or a list of such. Numbers go through JSON, which writes no 1e+06. */}}
{{- define "hostplane.text" -}}
{{- if kindIs "slice" . -}}
  [{{ range $index, $item := . }}{{ if $index }}, {{ end }}{{ include "hostplane.text" $item }}{{ end }}]
{{- else if kindIs "string" . }}
  {{- quote . }}
{{- else }}
  {{- toJson . | quote }}
{{- end }}
{{- end }}

{{/* Not empty if a property or a variable gives control-plane-service a bucket for backups. */}}
{{- define "hostplane.hasBucket" -}}
{{- with get .Values.services "control-plane-service" }}
  {{- $properties := dict }}
  {{- include "hostplane.flatten" (list $properties "" $.Values.properties) }}
  {{- include "hostplane.flatten" (list $properties "" .properties) }}
  {{- if get $properties "hostplane.backup.bucket" }}true{{ end }}
  {{- range .env }}
    {{- if and (eq .name "HOSTPLANE_BACKUP_BUCKET") (or .value .valueFrom) }}true{{ end }}
  {{- end }}
{{- end }}
{{- end }}
