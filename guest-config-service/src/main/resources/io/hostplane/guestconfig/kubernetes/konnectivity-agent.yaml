apiVersion: apps/v1
kind: DaemonSet
metadata: {namespace: kube-system, name: konnectivity-agent, labels: {k8s-app: konnectivity-agent}}
spec:
  selector: {matchLabels: {k8s-app: konnectivity-agent}}
  updateStrategy: {type: RollingUpdate, rollingUpdate: {maxUnavailable: 10%}}
  template:
    metadata: {labels: {k8s-app: konnectivity-agent}}
    spec:
      priorityClassName: system-node-critical
      # So that logs and exec work before a network plugin does.
      hostNetwork: true
      dnsPolicy: Default
      automountServiceAccountToken: false
      nodeSelector: {kubernetes.io/os: linux}
      tolerations: [{operator: Exists}]
      securityContext: {runAsNonRoot: true, runAsUser: 65532, seccompProfile: {type: RuntimeDefault}}
      containers:
        - name: konnectivity-agent
          command: [/proxy-agent]
          args:
            - --ca-cert=/etc/konnectivity/ca.crt
            - --agent-cert=/etc/konnectivity/tls.crt
            - --agent-key=/etc/konnectivity/tls.key
            - --health-server-host=127.0.0.1
            - --health-server-port=2041
            - --admin-server-port=2042
            - --keepalive-time=30s
            - --sync-interval-cap=10s
          resources:
            requests: {cpu: 20m, memory: 30Mi}
          livenessProbe: {httpGet: {host: 127.0.0.1, path: /healthz, port: 2041}, timeoutSeconds: 5, failureThreshold: 6}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: tls, mountPath: /etc/konnectivity, readOnly: true}
      volumes:
        - {name: tls, secret: {secretName: konnectivity-agent}}
