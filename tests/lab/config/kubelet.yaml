apiVersion: kubelet.config.k8s.io/v1beta1
kind: KubeletConfiguration
authentication:
  x509:
    clientCAFile: /var/lib/lab/pki/ca.crt
clusterDNS: [10.96.0.10]
clusterDomain: cluster.local
# The machine's name servers and search domains mean nothing here.
resolvConf: ""
cgroupDriver: cgroupfs
failCgroupV1: false
failSwapOn: false
# A heartbeat every 3 s, so that the death of the second node can be noticed soon.
nodeLeaseDurationSeconds: 12
volumePluginDir: /run/flex-volumes
# A removed image could not be pulled again, and the disk is the machine's.
imageGCHighThresholdPercent: 100
evictionHard:
  memory.available: 100Mi
