serviceAccountName: ignition-server-proxy
automountServiceAccountToken: false
containers:
  - name: haproxy
    command: [haproxy]
    # As process 1, it hears SIGTERM only with a master process.
    args: [-W, -db, -f, /etc/ignition-proxy/haproxy.cfg]
    # No name: an adopted Deployment may have "https" on another port.
    ports: [{containerPort: 8443}]
    resources: {requests: {cpu: 10m, memory: 20Mi}}
    readinessProbe: {httpGet: {scheme: HTTPS, port: 8443, path: /proxy-ready}, timeoutSeconds: 5}
    volumeMounts:
      - {name: config, mountPath: /etc/ignition-proxy}
      - {name: serving-cert, mountPath: /etc/ssl/serving-cert}
      - {name: root-ca, mountPath: /etc/ssl/root-ca}
volumes:
  - {name: config, configMap: {name: ignition-server-proxy-config}}
  - name: serving-cert
    secret:
      secretName: ignition-server-serving-cert
      # HAProxy finds a key by its certificate's name.
      items: [{key: tls.crt, path: tls.crt}, {key: tls.key, path: tls.crt.key}]
  - {name: root-ca, configMap: {name: root-ca}}
