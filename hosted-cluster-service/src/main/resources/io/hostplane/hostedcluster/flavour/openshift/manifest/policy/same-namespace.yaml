podSelector: {}
policyTypes: [Ingress]
ingress:
  - from: [{podSelector: {}}]
