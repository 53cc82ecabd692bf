# Workers for the example cluster. On platform None you boot them yourself, from: hostplane user-data workers
apiVersion: hypershift.openshift.io/v1beta1
kind: NodePool
metadata:
  name: workers
  namespace: clusters
spec:
  clusterName: demo
  release:
    image: registry.k8s.io/kube-apiserver:v1.34.3
  platform:
    type: None
  management:
    upgradeType: Replace
  nodeLabels:
    node-role.kubernetes.io/worker: ""
