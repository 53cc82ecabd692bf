# A guest's virtual machines. Of the management cluster they reach its DNS, its router and their own control plane.
podSelector: {matchLabels: {kubevirt.io: virt-launcher}}
policyTypes: [Ingress, Egress]
ingress:
  - ports: [{protocol: TCP}, {protocol: UDP}, {protocol: SCTP}]
egress:
  - to:
      - namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: openshift-dns}}
        podSelector: {matchLabels: {dns.operator.openshift.io/daemonset-dns: default}}
      - namespaceSelector: {matchLabels: {name: openshift-ingress}}
        podSelector: {matchLabels: {ingresscontroller.operator.openshift.io/deployment-ingresscontroller: default}}
      - podSelector: {matchLabels: {hypershift.openshift.io/control-plane-component: kube-apiserver}}
      - podSelector: {matchLabels: {hypershift.openshift.io/control-plane-component: oauth-openshift}}
      - podSelector: {matchLabels: {app: ignition-server-proxy}}
