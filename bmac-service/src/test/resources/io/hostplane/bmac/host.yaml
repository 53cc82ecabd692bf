apiVersion: metal3.io/v1alpha1
kind: BareMetalHost
metadata:
  labels:
    infraenvs.agent-install.openshift.io: rack
spec:
  online: false
  automatedCleaningMode: metadata
  description: Top shelf
  bmc:
    address: redfish-virtualmedia://192.0.2.50/redfish/v1/Systems/1
    credentialsName: bmc
status:
  errorCount: 0
  errorMessage: ""
  operationalStatus: OK
  poweredOn: false
  provisioningFailCount: 0
  provisioning: {ID: 5b1e, state: available}
