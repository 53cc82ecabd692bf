apiVersion: v1
kind: Service
metadata: {namespace: default}
spec:
  ports: [{name: https, port: 443, protocol: TCP}]
---
apiVersion: v1
kind: Endpoints
metadata: {namespace: default}
subsets:
  - addresses: [{}]
    ports: [{name: https, port: 443, protocol: TCP}]
---
apiVersion: apiregistration.k8s.io/v1
kind: APIService
metadata:
  # Or the API server would take the group back for a CRD that shares it.
  labels: {kube-aggregator.kubernetes.io/automanaged: "false"}
spec:
  version: v1
  versionPriority: 15
  service: {namespace: default, port: 443}
