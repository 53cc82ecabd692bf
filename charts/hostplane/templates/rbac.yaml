{{- range $name, $service := .Values.services }}
{{- if $service.enabled }}
---
apiVersion: v1
kind: ServiceAccount
metadata:
  {{- include "hostplane.namespacedMetadata" (list $ $name) | nindent 2 }}
  {{- with $service.serviceAccountAnnotations }}
  annotations:
    {{- toYaml . | nindent 4 }}
  {{- end }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  {{- include "hostplane.metadata" (list $ $name) | nindent 2 }}
rules:
  {{- include "hostplane.rules" (list $ $name) | nindent 2 }}
  {{- if $.Values.openshift.enabled }}
  {{- include "hostplane.rules" (list $ (printf "openshift/%s" $name)) | nindent 2 }}
  {{- end }}
  {{- if $.Values.shards }}
  {{- include "hostplane.rules" (list $ (printf "shards/%s" $name)) | nindent 2 }}
  {{- end }}
  {{- range $job, $on := include "hostplane.fleetJobs" $ | fromYaml }}
  {{- if and $on (eq $name "hosted-cluster-service") }}
  {{- include "hostplane.rules" (list $ (printf "fleet/%s" $job)) | nindent 2 }}
  {{- end }}
  {{- end }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  {{- include "hostplane.metadata" (list $ $name) | nindent 2 }}
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: hostplane-{{ $name }}
subjects:
  - kind: ServiceAccount
    name: hostplane-{{ $name }}
    namespace: {{ $.Release.Namespace | quote }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  {{- include "hostplane.namespacedMetadata" (list $ $name) | nindent 2 }}
rules:
  {{- include "hostplane.rules" (list $ "leader-election") | nindent 2 }}
  {{- include "hostplane.rules" (list $ (printf "own-namespace/%s" $name)) | nindent 2 }}
  {{- range $kind, $object := $service.propertiesFrom }}
  {{- if $object }}
  - apiGroups: [""]
    resources: [{{ lower $kind }}s]
    resourceNames: [{{ quote $object }}]
    verbs: [get]
  {{- end }}
  {{- end }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  {{- include "hostplane.namespacedMetadata" (list $ $name) | nindent 2 }}
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: hostplane-{{ $name }}
subjects:
  - kind: ServiceAccount
    name: hostplane-{{ $name }}
    namespace: {{ $.Release.Namespace | quote }}
{{- end }}
{{- end }}
