serviceAccountName: capi-provider
terminationGracePeriodSeconds: 10
containers:
  - name: manager
    args:
      - --namespace=$(MY_NAMESPACE)
      - --leader-elect=true
      - --feature-gates=MachinePool=false,ASOAPI=false
      - --disable-controllers-or-webhooks=DisableASOSecretController
    env:
      - {name: MY_NAMESPACE, valueFrom: {fieldRef: {apiVersion: v1, fieldPath: metadata.namespace}}}
    resources: {requests: {cpu: 10m, memory: 10Mi}}
    volumeMounts:
      - {name: capi-webhooks-tls, mountPath: /tmp/k8s-webhook-server/serving-certs, readOnly: true}
      - {name: svc-kubeconfig, mountPath: /etc/kubernetes}
volumes:
  - {name: capi-webhooks-tls, secret: {secretName: capi-webhooks-tls}}
  - {name: svc-kubeconfig, secret: {secretName: service-network-admin-kubeconfig}}
