serviceAccountName: capi-provider
terminationGracePeriodSeconds: 10
containers:
  - name: manager
    command: [/manager]
    args: [--namespace, $(MY_NAMESPACE), --v=4, --leader-elect=true]
    env:
      - {name: MY_NAMESPACE, valueFrom: {fieldRef: {apiVersion: v1, fieldPath: metadata.namespace}}}
    ports: [{name: healthz, containerPort: 9440}]
    resources: {requests: {cpu: 10m, memory: 100Mi}}
    readinessProbe: {httpGet: {port: healthz, path: /readyz}}
    livenessProbe: {httpGet: {port: healthz, path: /healthz}}
    volumeMounts:
      - {name: capi-webhooks-tls, mountPath: /tmp/k8s-webhook-server/serving-certs, readOnly: true}
volumes:
  - {name: capi-webhooks-tls, secret: {secretName: capi-webhooks-tls}}
