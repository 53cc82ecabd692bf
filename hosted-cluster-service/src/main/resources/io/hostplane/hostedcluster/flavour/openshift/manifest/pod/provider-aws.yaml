serviceAccountName: capi-provider
terminationGracePeriodSeconds: 10
containers:
  - name: manager
    args: [--namespace, $(MY_NAMESPACE), --v=4, --leader-elect=true]
    env:
      - {name: MY_NAMESPACE, valueFrom: {fieldRef: {apiVersion: v1, fieldPath: metadata.namespace}}}
      - {name: AWS_SHARED_CREDENTIALS_FILE, value: /home/.aws/credentials}
      - {name: AWS_SDK_LOAD_CONFIG, value: "true"}
    ports: [{name: healthz, containerPort: 9440}]
    resources: {requests: {cpu: 10m, memory: 100Mi}}
    readinessProbe: {httpGet: {port: healthz, path: /readyz}}
    livenessProbe: {httpGet: {port: healthz, path: /healthz}}
    volumeMounts:
      - {name: credentials, mountPath: /home/.aws}
      - {name: capi-webhooks-tls, mountPath: /tmp/k8s-webhook-server/serving-certs, readOnly: true}
      - {name: token, mountPath: /var/run/secrets/openshift/serviceaccount}
  - name: token-minter
    command: [/usr/bin/control-plane-operator, token-minter]
    args:
      - --service-account-namespace=kube-system
      - --service-account-name=capa-controller-manager
      - --token-audience=openshift
      - --token-file=/var/run/secrets/openshift/serviceaccount/token
      - --kubeconfig=/etc/kubernetes/kubeconfig
    resources: {requests: {cpu: 10m, memory: 30Mi}}
    volumeMounts:
      - {name: token, mountPath: /var/run/secrets/openshift/serviceaccount}
      - {name: svc-kubeconfig, mountPath: /etc/kubernetes}
volumes:
  - {name: capi-webhooks-tls, secret: {secretName: capi-webhooks-tls}}
  - {name: credentials, secret: {secretName: node-management-creds}}
  - {name: svc-kubeconfig, secret: {secretName: service-network-admin-kubeconfig}}
  - {name: token, emptyDir: {medium: Memory}}
