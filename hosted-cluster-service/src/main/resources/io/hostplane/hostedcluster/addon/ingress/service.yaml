apiVersion: v1
kind: Service
metadata: {namespace: hypershift-sharedingress, name: router, labels: {app: router}}
spec:
  selector: {app: router}
  # Otherwise the router would see a node's address in place of the client's.
  externalTrafficPolicy: Local
  ports:
    - {name: external-dns, port: 443, targetPort: external-dns}
    - {name: kas-svc, port: 6443, targetPort: kas-svc}
