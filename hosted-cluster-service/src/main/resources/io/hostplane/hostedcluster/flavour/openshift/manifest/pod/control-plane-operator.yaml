serviceAccountName: control-plane-operator
imagePullSecrets: [{name: pull-secret}]
containers:
  - name: control-plane-operator
    command: [/usr/bin/control-plane-operator]
    args:
      - run
      - --namespace
      - $(MY_NAMESPACE)
      - --deployment-name
      - control-plane-operator
      - --metrics-addr
      - 0.0.0.0:8080
    env:
      - {name: MY_NAMESPACE, valueFrom: {fieldRef: {apiVersion: v1, fieldPath: metadata.namespace}}}
      - {name: POD_NAME, valueFrom: {fieldRef: {apiVersion: v1, fieldPath: metadata.name}}}
      # The operator reads "=" as an empty map.
      - {name: OPENSHIFT_IMG_OVERRIDES, value: "="}
      - {name: CERT_ROTATION_SCALE, value: 24h0m0s}
      - {name: HYPERSHIFT_FEATURESET}
      - {name: KUBE_FEATURE_WatchListClient, value: "false"}
    ports: [{name: metrics, containerPort: 8080}]
    resources: {requests: {cpu: 10m, memory: 80Mi}}
    readinessProbe: {httpGet: {port: 6060, path: /readyz}, timeoutSeconds: 5}
    livenessProbe:
      {httpGet: {port: 6060, path: /healthz}, initialDelaySeconds: 60, periodSeconds: 60, timeoutSeconds: 5, failureThreshold: 5}
    volumeMounts:
      - {name: openshift-config-managed-trusted-ca-bundle, mountPath: /etc/pki/ca-trust/extracted/pem, readOnly: true}
volumes:
  - name: openshift-config-managed-trusted-ca-bundle
    configMap:
      name: openshift-config-managed-trusted-ca-bundle
      optional: true
      items: [{key: ca-bundle.crt, path: tls-ca-bundle.pem}]
