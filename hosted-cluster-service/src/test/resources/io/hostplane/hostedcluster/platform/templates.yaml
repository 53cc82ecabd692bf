# Pools, as the API server stores them, and the templates that they yield. A name that changes here replaces every
# machine of every such pool when Hostplane is upgraded.
- what: any Agent
  cluster: {platform: {type: Agent}}
  pool: {platform: {type: Agent, agent: {}}}
  name: workers-52df983b
  has: {spec: {}}

- what: Agents by label
  cluster: {platform: {type: Agent}}
  pool:
    platform:
      type: Agent
      agent:
        agentLabelSelector:
          matchLabels: {rack: b, disk: ssd}
          matchExpressions: [{key: spare, operator: DoesNotExist}, {key: zone, operator: In, values: [x]}]
  name: workers-72281f69
  has: {spec/agentLabelSelector/matchLabels: {disk: ssd, rack: b}}

- what: AWS with the least settings
  cluster: {platform: {type: AWS, aws: {region: us-east-1}}}
  pool: {platform: {type: AWS, aws: {instanceType: m5.large, subnet: {id: subnet-1}}}}
  name: workers-9a76d037
  has:
    spec/ami/id: ami-linux
    spec/iamInstanceProfile: infra-worker-profile
    spec/additionalSecurityGroups: [{id: sg-default}]
    spec/rootVolume: {size: 16}

- what: AWS spot instances with all settings
  cluster: {platform: {type: AWS, aws: {region: us-east-1, resourceTags: [{key: team, value: a}]}}}
  annotations: {ec2-instance-metadata-http-tokens: required, aws-machine-public-ips: "true"}
  pool:
    arch: arm64
    platform:
      type: AWS
      aws:
        instanceType: m6g.large
        instanceProfile: own
        subnet: {filters: [{name: "tag:Name", values: ["<a&b>"]}]}
        securityGroups: [{id: sg-own}, {filters: [{name: group-name, values: [b]}]}]
        rootVolume: {type: io2, size: 120, iops: 3000, encrypted: false, encryptionKey: key}
        resourceTags: [{key: pool, value: b}]
        placement: {tenancy: default, marketType: Spot, spot: {maxPrice: "0.5"}}
  name: workers-7d7359fb
  has:
    spec/ami/id: ami-arm
    spec/publicIP: true
    spec/instanceMetadataOptions/httpTokens: required
    spec/spotMarketOptions: {maxPrice: "0.5"}
    spec/additionalTags: {team: a, pool: b, kubernetes.io/cluster/infra: owned, aws-node-termination-handler/managed: ""}

- what: AWS with Windows on reserved capacity
  cluster: {platform: {type: AWS, aws: {region: us-east-1}}}
  pool:
    platform:
      type: AWS
      aws:
        instanceType: m5.metal
        imageType: Windows
        subnet: {id: subnet-1}
        placement: {capacityReservation: {id: cr-0123456789abcdef0, preference: CapacityReservationsOnly}}
  name: workers-69d30f11
  has: {spec/ami/id: ami-windows, spec/marketType: CapacityBlock, spec/capacityReservationId: cr-0123456789abcdef0}

- what: AWS for the Kubernetes flavour
  kubernetes: true
  cluster: {platform: {type: AWS, aws: {region: us-east-1}}}
  pool: {platform: {type: AWS, aws: {instanceType: m5.large, ami: ami-flatcar, subnet: {id: subnet-1}}}}
  name: workers-3d73b332
  has: {spec/instanceMetadataOptions/httpTokens: required, spec/instanceMetadataOptions/httpPutResponseHopLimit: 1, spec/ami/id: ami-flatcar, spec/uncompressedUserData: true, spec/cloudInit: {insecureSkipSecretsManager: true}}

- what: Azure with the release's image
  cluster: {platform: {type: Azure}}
  pool:
    platform:
      type: Azure
      azure:
        vmSize: Standard_D4s_v5
        image: {type: AzureMarketplace}
        osDisk: {sizeGiB: 120}
        encryptionAtHost: Enabled
        subnetID: /subscriptions/12345678-1234-1234-1234-123456789012/resourceGroups/g/providers/Microsoft.Network/virtualNetworks/vnet/subnets/inner
  name: workers-29c8713e
  has: {spec/image/marketplace/sku: second, spec/networkInterfaces: [{subnetName: inner}]}

- what: Azure with all settings
  cluster:
    platform:
      type: Azure
      azure: {containerRegistry: {credentials: {type: ManagedIdentity, managedIdentity: {resourceID: /puller}}}}
  pool:
    platform:
      type: Azure
      azure:
        vmSize: Standard_D4s_v5
        image: {type: ImageID, imageID: /images/own}
        availabilityZone: "2"
        encryptionAtHost: Disabled
        osDisk:
          sizeGiB: 64
          diskStorageAccountType: Premium_LRS
          persistence: Ephemeral
          encryptionSetID: /subscriptions/12345678-1234-1234-1234-123456789012/resourceGroups/g/providers/Microsoft.Compute/diskEncryptionSets/s
        diagnostics: {storageAccountType: UserManaged, userManaged: {storageAccountURI: "https://logs.example"}}
        subnetID: /subscriptions/12345678-1234-1234-1234-123456789012/resourceGroups/g/providers/Microsoft.Network/virtualNetworks/vnet/subnets/inner
  name: workers-e5133420
  has:
    spec/image: {id: /images/own}
    spec/failureDomain: "2"
    spec/userAssignedIdentities: [{providerID: "azure:///puller"}]
    spec/osDisk/diffDiskSettings: {option: Local}

- what: KubeVirt with the defaults
  cluster: {platform: {type: KubeVirt}}
  pool:
    platform:
      type: KubeVirt
      kubevirt:
        rootVolume: {type: Persistent, persistent: {size: 32Gi}}
        compute: {cores: 2, memory: 8192Mi, qosClass: Burstable}
        networkInterfaceMultiqueue: Enable
        attachDefaultNetwork: true
  name: workers-6ef0f299
  has:
    spec/virtualMachineTemplate/spec/template/spec/domain/memory: {guest: 8Gi}
    spec/virtualMachineTemplate/spec/dataVolumeTemplates/0/spec/source/registry/url: docker://example/disk@sha256:1

- what: KubeVirt in another cluster, with all settings
  cluster: {platform: {type: KubeVirt, kubevirt: {credentials: {infraNamespace: vms, infraKubeConfigSecret: {name: cloud, key: config}}}}}
  pool:
    platform:
      type: KubeVirt
      kubevirt:
        rootVolume:
          type: Persistent
          persistent: {size: 40000M, storageClass: fast, accessModes: [ReadWriteMany], volumeMode: Block}
          cacheStrategy: {type: None}
        compute: {cores: 4, memory: 1.5Gi, qosClass: Guaranteed}
        networkInterfaceMultiqueue: Disable
        attachDefaultNetwork: false
        additionalNetworks: [{name: ns/a}, {name: ns/b}]
        nodeSelector: {rack: b, disk: ssd}
        hostDevices: [{deviceName: example/gpu, count: 2}, {deviceName: example/nic, count: 1}]
  name: workers-5b25f6cc
  has:
    spec/virtualMachineTemplate/metadata/namespace: vms
    spec/virtualMachineTemplate/spec/template/spec/domain/resources/limits: {cpu: "4", memory: 1536Mi}
    spec/virtualMachineTemplate/spec/template/spec/domain/devices/hostDevices/2: {name: hostdevice-3, deviceName: example/nic}
    spec/virtualMachineTemplate/spec/template/spec/networks/1: {name: iface2_ns-b, multus: {networkName: ns/b}}

- what: KubeVirt for the Kubernetes flavour
  kubernetes: true
  cluster: {platform: {type: KubeVirt}}
  pool:
    platform:
      type: KubeVirt
      kubevirt:
        rootVolume: {type: Persistent, persistent: {size: 32Gi}, diskImage: {containerDiskImage: "example/flatcar:1"}}
        compute: {cores: 2, memory: 8Gi, qosClass: Burstable}
        networkInterfaceMultiqueue: Enable
        attachDefaultNetwork: true
  name: workers-c853b1c7
  has:
    spec/virtualMachineTemplate/spec/dataVolumeTemplates/0/spec/source/registry/url: docker://example/flatcar:1

- what: KubeVirt with patches
  cluster: {platform: {type: KubeVirt}}
  annotations:
    kubevirt-vm-jsonpatch: '[{"op": "add", "path": "/spec/template/spec/tolerations/-", "value": {"key": "vms"}}]'
  pool:
    platform:
      type: KubeVirt
      kubevirt:
        rootVolume: {type: Persistent, persistent: {size: 32Gi}, diskImage: {containerDiskImage: "example/flatcar:1"}}
        compute: {cores: 2, memory: 8Gi, qosClass: Burstable}
        networkInterfaceMultiqueue: Enable
        attachDefaultNetwork: true
  name: workers-6defc774
  has:
    # One is the cluster's, and one the pool's.
    spec/virtualMachineTemplate/spec/template/spec/tolerations: [{key: vms}, {key: vms}]

- what: PowerVS with the release's image
  cluster: {platform: {type: PowerVS, powervs: {region: lon, serviceInstanceID: instance, subnet: {name: inner}}}}
  pool:
    platform:
      type: PowerVS
      powervs:
        {systemType: s922, processorType: shared, processors: "0.5", memoryGiB: 32, storageType: tier1, imageDeletePolicy: delete}
  name: workers-9cc7c8b7
  has: {spec/imageRef/name: 9-6-1, spec/processorType: Shared, spec/processors: "0.5"}

- what: PowerVS with an image of its own
  cluster: {platform: {type: PowerVS, powervs: {region: dal, serviceInstanceID: instance, subnet: {id: "1"}}}}
  pool:
    arch: ppc64le
    platform:
      type: PowerVS
      powervs:
        image: {name: own}
        systemType: e980
        processorType: dedicated
        processors: 2
        memoryGiB: 64
        storageType: tier1
        imageDeletePolicy: delete
  name: workers-6e835cd5
  has: {spec/image: {name: own}, spec/processors: 2}
