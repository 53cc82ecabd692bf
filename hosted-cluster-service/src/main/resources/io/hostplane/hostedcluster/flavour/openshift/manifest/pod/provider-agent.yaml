serviceAccountName: capi-provider
terminationGracePeriodSeconds: 10
containers:
  - name: manager
    command: [/manager]
    args:
      - --namespace
      - $(MY_NAMESPACE)
      - --health-probe-bind-address=:8081
      - --metrics-bind-address=127.0.0.1:8080
      - --leader-elect
    env:
      - {name: MY_NAMESPACE, valueFrom: {fieldRef: {apiVersion: v1, fieldPath: metadata.namespace}}}
    resources: {requests: {cpu: 100m, memory: 20Mi}}
    readinessProbe: {httpGet: {port: 8081, path: /readyz}, initialDelaySeconds: 15, periodSeconds: 20}
    livenessProbe: {httpGet: {port: 8081, path: /healthz}, initialDelaySeconds: 15, periodSeconds: 20}
