apiVersion: v1
kind: Service
metadata: {name: default-ingress-passthrough-service}
spec:
  type: ClusterIP
  selector: {kubevirt.io: virt-launcher}
  ports: [{name: https-443, port: 443, protocol: TCP}]
---
apiVersion: route.openshift.io/v1
kind: Route
metadata: {name: default-ingress-passthrough-route}
spec:
  wildcardPolicy: Subdomain
  tls: {termination: passthrough}
  to: {kind: Service}
