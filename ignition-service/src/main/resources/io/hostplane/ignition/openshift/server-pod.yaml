serviceAccountName: ignition-server
terminationGracePeriodSeconds: 10
containers:
  - name: ignition-server
    command: [/usr/bin/control-plane-operator, ignition-server]
    args:
      - --cert-file
      - /var/run/secrets/ignition/serving-cert/tls.crt
      - --key-file
      - /var/run/secrets/ignition/serving-cert/tls.key
    env:
      - {name: MY_NAMESPACE, valueFrom: {fieldRef: {apiVersion: v1, fieldPath: metadata.namespace}}}
      # The server reads "=" as an empty map.
      - {name: OPENSHIFT_IMG_OVERRIDES, value: "="}
    ports: [{name: https, containerPort: 9090}, {name: metrics, containerPort: 8080}]
    resources: {requests: {cpu: 10m, memory: 40Mi}}
    readinessProbe: {httpGet: {scheme: HTTPS, port: 9090, path: /healthz}, initialDelaySeconds: 5, timeoutSeconds: 5}
    livenessProbe:
      httpGet: {scheme: HTTPS, port: 9090, path: /healthz}
      initialDelaySeconds: 120
      periodSeconds: 60
      timeoutSeconds: 5
      failureThreshold: 6
    # The root is read-only, and the release's programs render a payload in these.
    volumeMounts:
      - {name: payloads, mountPath: /payloads}
      - {name: bootstrap-manifests, mountPath: /usr/share/bootkube/manifests/bootstrap-manifests}
      - {name: manifests, mountPath: /usr/share/bootkube/manifests/manifests}
volumes:
  - {name: payloads, emptyDir: {}}
  - {name: bootstrap-manifests, emptyDir: {}}
  - {name: manifests, emptyDir: {}}
