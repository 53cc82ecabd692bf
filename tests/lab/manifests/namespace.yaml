# The chart is installed here.
apiVersion: v1
kind: Namespace
metadata:
  name: hostplane
  labels:
    pod-security.kubernetes.io/enforce: restricted
