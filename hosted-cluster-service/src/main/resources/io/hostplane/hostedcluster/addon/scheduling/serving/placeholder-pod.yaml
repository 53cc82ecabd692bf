automountServiceAccountToken: false
nodeSelector: {hypershift.openshift.io/request-serving-component: "true"}
tolerations:
  - {key: hypershift.openshift.io/request-serving-component, operator: Equal, value: "true", effect: NoSchedule}
  - {key: hypershift.openshift.io/control-plane, operator: Equal, value: "true", effect: NoSchedule}
securityContext: {seccompProfile: {type: RuntimeDefault}}
containers:
  - name: placeholder
    securityContext: {allowPrivilegeEscalation: false, readOnlyRootFilesystem: true, capabilities: {drop: [ALL]}}
