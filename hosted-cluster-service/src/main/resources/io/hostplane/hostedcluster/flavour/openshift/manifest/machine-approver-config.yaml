apiVersion: v1
kind: ConfigMap
metadata: {name: machine-approver-config}
data:
  config.yaml: |
    nodeClientCert:
      disabled: false
