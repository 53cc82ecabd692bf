podSelector: {matchLabels: {app: private-router}}
policyTypes: [Ingress, Egress]
ingress:
  - ports: [{port: 8080, protocol: TCP}, {port: 8443, protocol: TCP}]
egress:
  - to: [{podSelector: {matchExpressions: [{key: hypershift.openshift.io/request-serving-component, operator: Exists}]}}]
