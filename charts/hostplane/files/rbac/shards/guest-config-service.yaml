# A shard names the next one in a label.
- apiGroups: [hypershift.openshift.io]
  resources: [hostedcontrolplanes]
  verbs: [patch]
