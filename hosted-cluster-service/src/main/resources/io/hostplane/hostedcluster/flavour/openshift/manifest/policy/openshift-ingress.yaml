podSelector: {}
policyTypes: [Ingress]
ingress:
  - from: [{namespaceSelector: {matchLabels: {network.openshift.io/policy-group: ingress}}}]
