{{/* The labels of every object. Takes the root. */}}
{{- define "hostplane.labels" -}}
app.kubernetes.io/part-of: hostplane
app.kubernetes.io/instance: {{ .Release.Name | quote }}
app.kubernetes.io/version: {{ .Chart.AppVersion | quote }}
app.kubernetes.io/managed-by: {{ .Release.Service }}
helm.sh/chart: {{ printf "%s-%s" .Chart.Name .Chart.Version | replace "+" "_" | quote }}
{{- end }}

{{/* What selects a service's pods. Hosted clusters' NetworkPolicies admit part-of. Takes the service's name. */}}
{{- define "hostplane.selector" -}}
app.kubernetes.io/name: {{ . }}
app.kubernetes.io/part-of: hostplane
{{- end }}

{{/* The service's name, and then that with each shard's, between spaces. Takes a list of the root and the service's name. */}}
{{- define "hostplane.instances" -}}
{{ last . }}{{ range (first .).Values.shards }} {{ last $ }}-{{ . }}{{ end }}
{{- end }}

{{/* The name and labels of a service's objects. Takes a list of the root and the service's name. */}}
{{- define "hostplane.metadata" -}}
name: hostplane-{{ last . }}
labels:
  app.kubernetes.io/name: {{ last . }}
  {{- include "hostplane.labels" (first .) | nindent 2 }}
{{- end }}

{{/* The same, in the release's namespace. */}}
{{- define "hostplane.namespacedMetadata" -}}
namespace: {{ (first .).Release.Namespace | quote }}
{{ include "hostplane.metadata" . }}
{{- end }}

{{/* Which of hosted-cluster-service's jobs with rules in files/rbac/fleet are on, as YAML. Takes the root. */}}
{{- define "hostplane.fleetJobs" -}}
{{- $values := .Values | toYaml | fromYaml -}}
webhooks: {{ dig "webhooks" "enabled" false $values }}
request-serving: {{ dig "requestServing" "enabled" false $values }}
shared-ingress: {{ dig "sharedIngress" "enabled" false $values }}
route-selector: {{ or .Values.openshift.enabled (dig "sharedIngress" "enabled" false $values) | default false }}
{{- end }}

{{/* Not empty if this service serves the webhooks. Takes a list of the root and the service's name. */}}
{{- define "hostplane.servesWebhooks" -}}
{{- if and (eq (last .) "hosted-cluster-service") (include "hostplane.fleetJobs" (first .) | fromYaml).webhooks }}true{{ end }}
{{- end }}

{{/* The port at which the pods serve the webhooks. Takes the root. */}}
{{- define "hostplane.webhookPort" -}}
{{ dig "webhooks" "port" 10250 (.Values | toYaml | fromYaml) | int }}
{{- end }}

{{/* The value publishing.address, or nothing. Takes the root. */}}
{{- define "hostplane.publishingAddress" -}}
{{ dig "publishing" "address" "" (.Values | toYaml | fromYaml) | trim }}
{{- end }}

{{/* The address and the node port at which workers reach ignition-service, as YAML. Takes the root. */}}
{{- define "hostplane.ignition" -}}
{{- $address := .Values.ignition.address | default "" | trim }}
{{- $nodePort := .Values.ignition.service.nodePort | default 0 | int }}
{{- $nodes := include "hostplane.publishingAddress" . | trimAll "[]" }}
{{- if and $nodes (not $address) (eq .Values.ignition.service.type "NodePort") }}
  {{- /* Kubernetes assigns a port this low only when all others are taken. */}}
  {{- $nodePort = $nodePort | default 30043 }}
  {{- $address = printf (contains ":" $nodes | ternary "[%s]:%d" "%s:%d") $nodes $nodePort }}
{{- end }}
{{- dict "address" $address "nodePort" $nodePort | toYaml }}
{{- end }}

{{/* The rules in a file under files/rbac, or nothing if there is none. Takes a list of the root and the file's name. */}}
{{- define "hostplane.rules" -}}
{{- with (first .).Files.Get (printf "files/rbac/%s.yaml" (last .)) }}
{{- fromYamlArray . | toYaml }}
{{- end }}
{{- end }}
