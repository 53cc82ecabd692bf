{{- range $name, $service := .Values.services }}
{{- if $service.enabled }}
{{- range $instance := include "hostplane.instances" (list $ $name) | splitList " " }}
{{- $selector := include "hostplane.selector" $instance }}
{{- $checksum := dict "hostplane.io/properties-hash" (include "hostplane.properties" (list $ $name) | sha256sum) }}
{{- with $service.serviceAccountAnnotations }}
  {{- /* A cloud gives a pod its identity as the pod is created. */}}
  {{- $_ := set $checksum "hostplane.io/service-account-hash" (toJson . | sha256sum) }}
{{- end }}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  {{- include "hostplane.namespacedMetadata" (list $ $instance) | nindent 2 }}
spec:
  replicas: {{ $service.replicas }}
  strategy:
    # A new pod that refuses its properties displaces no old one.
    rollingUpdate: {maxUnavailable: 0, maxSurge: 1}
  selector:
    matchLabels:
      {{- $selector | nindent 6 }}
  template:
    metadata:
      labels:
        {{- merge (fromYaml $selector) ($.Values.podLabels | default dict) | toYaml | nindent 8 }}
      annotations:
        {{- merge $checksum ($.Values.podAnnotations | default dict) | toYaml | nindent 8 }}
    spec:
      serviceAccountName: hostplane-{{ $name }}
      priorityClassName: hypershift-operator
      # Spring would read the links' HOSTPLANE_* variables as properties.
      enableServiceLinks: false
      # No runAsUser: the image names a user, and OpenShift assigns its own.
      securityContext:
        runAsNonRoot: true
        seccompProfile: {type: RuntimeDefault}
      {{- with $.Values.image.pullSecrets }}
      imagePullSecrets:
        {{- range . }}
        - name: {{ quote . }}
        {{- end }}
      {{- end }}
      containers:
        - name: {{ $name }}
          image: {{ printf "%s/%s:%s" $.Values.image.registry $name ($.Values.image.tag | default $.Chart.AppVersion) | quote }}
          imagePullPolicy: {{ $.Values.image.pullPolicy }}
          env:
            - name: SPRING_CONFIG_ADDITIONALLOCATION
              value: file:/etc/hostplane/application.yaml
            # Where Nodes have no podCIDRs, these show which range of pods to close to tenants.
            - name: OWN_POD_IPS
              valueFrom: {fieldRef: {fieldPath: status.podIPs}}
            - name: OWN_NODE_NAME
              valueFrom: {fieldRef: {fieldPath: spec.nodeName}}
            # The actuator shows these, and the two above, in its health and info.
            - name: OWN_NAMESPACE
              valueFrom: {fieldRef: {fieldPath: metadata.namespace}}
            - name: OWN_NODE_IP
              valueFrom: {fieldRef: {fieldPath: status.hostIP}}
            - name: OWN_SERVICE_ACCOUNT
              valueFrom: {fieldRef: {fieldPath: spec.serviceAccountName}}
            {{- if ne $instance $name }}
            - name: HOSTPLANE_SHARD_NAME
              value: {{ trimPrefix (print $name "-") $instance | quote }}
            {{- end }}
            {{- with $service.env }}
            {{- toYaml . | nindent 12 }}
            {{- end }}
          ports:
            - {name: actuator, containerPort: 8080}
            {{- if eq $name "ignition-service" }}
            - {name: ignition, containerPort: 9090}
            {{- end }}
            {{- if include "hostplane.servesWebhooks" (list $ $name) }}
            - {name: webhooks, containerPort: {{ include "hostplane.webhookPort" $ }}}
            {{- end }}
          startupProbe:
            httpGet: {path: /actuator/health/liveness, port: actuator}
            periodSeconds: 2
            timeoutSeconds: 2
            failureThreshold: 150
          livenessProbe:
            httpGet: {path: /actuator/health/liveness, port: actuator}
            timeoutSeconds: 5
            failureThreshold: 6
          readinessProbe:
            httpGet: {path: /actuator/health/readiness, port: actuator}
            periodSeconds: 5
            timeoutSeconds: 5
          {{- with $service.resources }}
          resources:
            {{- toYaml . | nindent 12 }}
          {{- end }}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          terminationMessagePolicy: FallbackToLogsOnError
          volumeMounts:
            - {name: properties, mountPath: /etc/hostplane, readOnly: true}
            - {name: tmp, mountPath: /tmp}
      volumes:
        - name: properties
          configMap:
            name: hostplane-{{ $name }}
        - name: tmp
          {{- /* Two snapshots of restoreSnapshotURL at once. */}}
          emptyDir: {sizeLimit: {{ eq $name "control-plane-service" | ternary "9Gi" "64Mi" }}}
      topologySpreadConstraints:
        {{- range list "kubernetes.io/hostname" "topology.kubernetes.io/zone" }}
        - topologyKey: {{ . }}
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels:
              {{- $selector | nindent 14 }}
        {{- end }}
      {{- range $field, $value := pick $.Values "nodeSelector" "tolerations" "affinity" }}
      {{- with $value }}
      {{ $field }}:
        {{- toYaml . | nindent 8 }}
      {{- end }}
      {{- end }}
{{- end }}
{{- end }}
{{- end }}
