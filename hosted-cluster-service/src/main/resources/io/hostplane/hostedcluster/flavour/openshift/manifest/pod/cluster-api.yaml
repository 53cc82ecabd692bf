serviceAccountName: cluster-api
containers:
  - name: manager
    args:
      - --namespace
      - $(MY_NAMESPACE)
      - --v=4
      - --leader-elect=true
      - --leader-elect-lease-duration=137s
      - --leader-elect-retry-period=26s
      - --leader-elect-renew-deadline=107s
    env:
      - {name: MY_NAMESPACE, valueFrom: {fieldRef: {apiVersion: v1, fieldPath: metadata.namespace}}}
    resources: {requests: {cpu: 10m, memory: 40Mi}}
    readinessProbe: {httpGet: {port: 9440, path: /readyz}, timeoutSeconds: 5}
    livenessProbe:
      {httpGet: {port: 9440, path: /healthz}, initialDelaySeconds: 60, periodSeconds: 60, timeoutSeconds: 5, failureThreshold: 5}
    volumeMounts:
      - {name: capi-webhooks-tls, mountPath: /tmp/k8s-webhook-server/serving-certs, readOnly: true}
volumes:
  - {name: capi-webhooks-tls, secret: {secretName: capi-webhooks-tls}}
