apiVersion: v1
kind: Namespace
metadata:
  name: hypershift-sharedingress
  labels: {hypershift.openshift.io/component: shared-ingress}
