# A discovery image and one machine. Repeat the Secret and the BareMetalHost for each further machine.
apiVersion: agent-install.openshift.io/v1beta1
kind: InfraEnv
metadata:
  name: rack
  namespace: agents
spec:
  pullSecretRef:
    name: pull-secret
---
apiVersion: v1
kind: Secret
metadata:
  name: worker-0-bmc
  namespace: agents
stringData:
  username: admin
  password: change-me
---
apiVersion: metal3.io/v1alpha1
kind: BareMetalHost
metadata:
  name: worker-0
  namespace: agents
  labels:
    infraenvs.agent-install.openshift.io: rack
  annotations:
    bmac.agent-install.openshift.io/hostname: worker-0.example.com
    bmac.agent-install.openshift.io.agent-label.pool: metal
    # Here from the start, so that metal3 cannot begin to inspect or clean before bmac-service has seen the host.
    inspect.metal3.io: disabled
spec:
  automatedCleaningMode: disabled
  online: true
  bootMACAddress: "00:00:5e:00:53:01"
  bmc:
    address: redfish-virtualmedia://192.0.2.101/redfish/v1/Systems/1
    credentialsName: worker-0-bmc
  rootDeviceHints:
    rotational: false
    minSizeGigabytes: 200
