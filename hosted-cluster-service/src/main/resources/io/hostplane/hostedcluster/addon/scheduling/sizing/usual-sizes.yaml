apiVersion: scheduling.hypershift.openshift.io/v1alpha1
kind: ClusterSizingConfiguration
metadata: {name: cluster}
spec:
  sizes:
    - {name: small, criteria: {from: 0, to: 10}}
    - {name: medium, criteria: {from: 11, to: 100}}
    - {name: large, criteria: {from: 101}}
