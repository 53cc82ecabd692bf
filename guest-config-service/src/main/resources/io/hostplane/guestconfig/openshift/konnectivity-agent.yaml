apiVersion: v1
kind: ServiceAccount
metadata: {namespace: kube-system, name: konnectivity-agent}
---
apiVersion: apps/v1
kind: DaemonSet
metadata: {namespace: kube-system, name: konnectivity-agent}
spec:
  selector: {matchLabels: {app: konnectivity-agent}}
  updateStrategy: {type: RollingUpdate, rollingUpdate: {maxUnavailable: 10%}}
  template:
    metadata: {labels: {app: konnectivity-agent}}
    spec:
      priorityClassName: system-node-critical
      # So that logs and exec work before the network plugin does.
      hostNetwork: true
      dnsPolicy: Default
      serviceAccountName: konnectivity-agent
      automountServiceAccountToken: false
      tolerations: [{operator: Exists}]
      securityContext: {runAsNonRoot: true, runAsUser: 1000}
      containers:
        - name: konnectivity-agent
          command: [/usr/bin/proxy-agent]
          args:
            - --ca-cert=/etc/konnectivity/ca/ca.crt
            - --agent-cert=/etc/konnectivity/agent/tls.crt
            - --agent-key=/etc/konnectivity/agent/tls.key
            - --agent-identifiers=default-route=true
            - --health-server-host=127.0.0.1
            - --health-server-port=2041
            - --keepalive-time=30s
            - --probe-interval=5s
            - --sync-interval=5s
            - --sync-interval-cap=30s
          resources:
            requests: {cpu: 40m, memory: 50Mi}
          livenessProbe:
            httpGet: {host: 127.0.0.1, path: /healthz, port: 2041}
            timeoutSeconds: 5
            periodSeconds: 30
            failureThreshold: 6
          readinessProbe: {httpGet: {host: 127.0.0.1, path: /readyz, port: 2041}, timeoutSeconds: 5}
          terminationMessagePolicy: FallbackToLogsOnError
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: agent-certs, mountPath: /etc/konnectivity/agent}
            - {name: konnectivity-ca, mountPath: /etc/konnectivity/ca}
      volumes:
        - {name: agent-certs, secret: {secretName: konnectivity-agent}}
        - {name: konnectivity-ca, configMap: {name: konnectivity-ca-bundle}}
