apiVersion: apps/v1
kind: Deployment
metadata: {namespace: hypershift-sharedingress, name: router, labels: {app: router}}
spec:
  revisionHistoryLimit: 2
  strategy: {rollingUpdate: {maxUnavailable: 0, maxSurge: 1}}
  selector: {matchLabels: {app: router}}
  template:
    metadata: {labels: {app: router}}
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false
      priorityClassName: hypershift-api-critical
      securityContext: {runAsNonRoot: true, runAsUser: 1001, seccompProfile: {type: RuntimeDefault}}
      topologySpreadConstraints:
        - {topologyKey: topology.kubernetes.io/zone, maxSkew: 1, whenUnsatisfiable: ScheduleAnyway, labelSelector: {matchLabels: {app: router}}}
        - {topologyKey: kubernetes.io/hostname, maxSkew: 1, whenUnsatisfiable: ScheduleAnyway, labelSelector: {matchLabels: {app: router}}}
      containers:
        - name: private-router
          # With a master process, which a container's first process must be to heed a signal.
          command: [haproxy, -W, -db, -f, /etc/router/haproxy.cfg]
          ports:
            - {name: external-dns, containerPort: 8443}
            - {name: kas-svc, containerPort: 6443}
            - {name: health, containerPort: 9444}
          readinessProbe: {httpGet: {port: health, path: /haproxy_ready}, periodSeconds: 2}
          livenessProbe: {httpGet: {port: health, path: /haproxy_ready}, failureThreshold: 6}
          # New connections may still arrive, until the load balancer has heard.
          lifecycle: {preStop: {sleep: {seconds: 5}}}
          resources: {requests: {cpu: 50m, memory: 64Mi}}
          securityContext: {allowPrivilegeEscalation: false, readOnlyRootFilesystem: true, capabilities: {drop: [ALL]}}
          terminationMessagePolicy: FallbackToLogsOnError
          volumeMounts: [{name: config, mountPath: /etc/router, readOnly: true}]
      volumes: [{name: config, configMap: {name: router}}]
