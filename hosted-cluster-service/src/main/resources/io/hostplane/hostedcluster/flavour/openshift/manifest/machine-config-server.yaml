apiVersion: v1
kind: Service
metadata: {name: machine-config-server}
spec:
  type: ClusterIP
  clusterIP: None
  selector: {app: machine-config-server}
  ports: [{name: https, port: 8443, targetPort: 8443}]
