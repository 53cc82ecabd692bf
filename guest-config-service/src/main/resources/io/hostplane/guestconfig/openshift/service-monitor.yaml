apiVersion: monitoring.coreos.com/v1
kind: ServiceMonitor
metadata: {namespace: openshift-kube-apiserver, name: openshift-kube-apiserver}
spec:
  namespaceSelector: {matchNames: [default]}
  selector: {matchLabels: {component: apiserver}}
  endpoints:
    - port: https
      scheme: https
      path: /metrics
      bearerTokenFile: /var/run/secrets/kubernetes.io/serviceaccount/token
      tlsConfig: {serverName: kubernetes.default.svc, caFile: /var/run/secrets/kubernetes.io/serviceaccount/ca.crt}
