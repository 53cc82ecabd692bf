# For the control plane's controller managers. The guest's service CA fills the ConfigMap.
apiVersion: v1
kind: ServiceAccount
metadata: {namespace: openshift-infra, name: pv-recycler-controller}
---
apiVersion: v1
kind: ConfigMap
metadata:
  namespace: openshift-controller-manager
  name: openshift-service-ca
  annotations: {service.beta.openshift.io/inject-cabundle: "true"}
