# Generated from the module api. Do not edit.
---
apiVersion: "apiextensions.k8s.io/v1"
kind: "CustomResourceDefinition"
metadata:
  name: "nodepools.hypershift.openshift.io"
spec:
  group: "hypershift.openshift.io"
  scope: "Namespaced"
  names:
    kind: "NodePool"
    singular: "nodepool"
    plural: "nodepools"
    shortNames:
    - "np"
    - "nps"
  versions:
  - name: "v1beta1"
    served: true
    storage: true
    additionalPrinterColumns:
    - name: "Cluster"
      type: "string"
      jsonPath: ".spec.clusterName"
      priority: 0
    - name: "Desired Nodes"
      type: "integer"
      jsonPath: ".spec.replicas"
      priority: 0
    - name: "Current Nodes"
      type: "integer"
      jsonPath: ".status.replicas"
      priority: 0
    - name: "Autoscaling"
      type: "string"
      jsonPath: ".status.conditions[?(@.type==\"AutoscalingEnabled\")].status"
      priority: 0
    - name: "Autorepair"
      type: "string"
      jsonPath: ".status.conditions[?(@.type==\"AutorepairEnabled\")].status"
      priority: 0
    - name: "Version"
      type: "string"
      jsonPath: ".status.version"
      priority: 0
    - name: "UpdatingVersion"
      type: "string"
      jsonPath: ".status.conditions[?(@.type==\"UpdatingVersion\")].status"
      priority: 0
    - name: "UpdatingConfig"
      type: "string"
      jsonPath: ".status.conditions[?(@.type==\"UpdatingConfig\")].status"
      priority: 0
    - name: "Message"
      type: "string"
      jsonPath: ".status.conditions[?(@.type==\"Ready\")].message"
      priority: 0
    subresources:
      status: {}
      scale:
        specReplicasPath: ".spec.replicas"
        statusReplicasPath: ".status.replicas"
    schema:
      openAPIV3Schema:
        type: "object"
        description: "A set of like workers of one HostedCluster."
        properties:
          apiVersion:
            type: "string"
          kind:
            type: "string"
          metadata:
            type: "object"
          spec:
            type: "object"
            properties:
              clusterName:
                type: "string"
                description: "The HostedCluster, in the same namespace, that the workers\
                  \ join."
                minLength: 1
                maxLength: 253
                x-kubernetes-validations:
                - rule: "self == oldSelf"
                  message: "clusterName is immutable"
                - rule: "self.matches(r\"^[a-z0-9]([-a-z0-9]*[a-z0-9])?$\")"
                  message: "must be lower-case letters and digits, with dashes between"
              release:
                type: "object"
                properties:
                  image:
                    type: "string"
                    description: "A kube-apiserver image tagged vX.Y.Z, or an OpenShift\
                      \ release payload."
                    minLength: 1
                    maxLength: 253
                    x-kubernetes-validations:
                    - rule: "self.matches(r\"^\\w\\S+$\")"
                      message: "must be an image reference, without white space"
                required:
                - "image"
                description: "The release that the workers run."
              platform:
                type: "object"
                properties:
                  type:
                    type: "string"
                    enum:
                    - "AWS"
                    - "Agent"
                    - "Azure"
                    - "IBMCloud"
                    - "KubeVirt"
                    - "None"
                    - "PowerVS"
                    description: "The kind of infrastructure."
                    maxLength: 100
                    x-kubernetes-validations:
                    - rule: "self == oldSelf"
                      message: "type is immutable"
                  agent:
                    type: "object"
                    properties:
                      agentLabelSelector:
                        type: "object"
                        properties:
                          matchLabels:
                            type: "object"
                            additionalProperties:
                              type: "string"
                            description: "Labels with their exact values."
                          matchExpressions:
                            type: "array"
                            items:
                              type: "object"
                              properties:
                                key:
                                  type: "string"
                                  description: "The label."
                                operator:
                                  type: "string"
                                  description: "In, NotIn, Exists or DoesNotExist."
                                values:
                                  type: "array"
                                  items:
                                    type: "string"
                                  description: "The values, for In and NotIn."
                              required:
                              - "key"
                              - "operator"
                              description: "A demand on one label."
                            description: "Other demands on labels."
                        description: "The Agents that the pool may take."
                        x-kubernetes-map-type: "atomic"
                    description: "Hosts that have booted an agent."
                  aws:
                    type: "object"
                    properties:
                      instanceType:
                        type: "string"
                        description: "The instance type, such as m5.large."
                        maxLength: 255
                      instanceProfile:
                        type: "string"
                        description: "The IAM instance profile."
                        maxLength: 255
                      ami:
                        type: "string"
                        description: "The boot image; by default the release's."
                        maxLength: 255
                      imageType:
                        type: "string"
                        description: "The kind of default boot image."
                        enum:
                        - "Windows"
                        - "Linux"
                      subnet:
                        type: "object"
                        properties:
                          id:
                            type: "string"
                            description: "Its ID."
                            maxLength: 255
                          filters:
                            type: "array"
                            items:
                              type: "object"
                              properties:
                                name:
                                  type: "string"
                                  description: "The attribute."
                                  maxLength: 255
                                values:
                                  type: "array"
                                  items:
                                    type: "string"
                                    maxLength: 255
                                  description: "The values that match."
                                  maxItems: 50
                              required:
                              - "name"
                              - "values"
                              description: "An EC2 filter."
                            description: "A search for it, in place of the ID."
                            maxItems: 50
                        description: "The subnet."
                        x-kubernetes-validations:
                        - rule: "self.?id.orValue('').startsWith('subnet-') ? !has(self.filters)\
                            \ : has(self.filters) && size(self.filters) > 0"
                          message: "set either an id that starts with subnet-, or\
                            \ filters"
                      securityGroups:
                        type: "array"
                        items:
                          type: "object"
                          properties:
                            id:
                              type: "string"
                              description: "Its ID."
                              maxLength: 255
                            filters:
                              type: "array"
                              items:
                                type: "object"
                                properties:
                                  name:
                                    type: "string"
                                    description: "The attribute."
                                    maxLength: 255
                                  values:
                                    type: "array"
                                    items:
                                      type: "string"
                                      maxLength: 255
                                    description: "The values that match."
                                    maxItems: 50
                                required:
                                - "name"
                                - "values"
                                description: "An EC2 filter."
                              description: "A search for it, in place of the ID."
                              maxItems: 50
                          description: "Finds an AWS resource."
                        description: "More security groups."
                        maxItems: 50
                      rootVolume:
                        type: "object"
                        properties:
                          type:
                            type: "string"
                            description: "The EBS type, such as gp3."
                            maxLength: 255
                          size:
                            type: "integer"
                            format: "int64"
                            description: "The size in GiB."
                            minimum: 8
                          iops:
                            type: "integer"
                            format: "int64"
                            description: "The provisioned operations per second."
                          encrypted:
                            type: "boolean"
                            description: "Whether it is encrypted."
                          encryptionKey:
                            type: "string"
                            description: "The KMS key; by default the account's."
                            maxLength: 2048
                        required:
                        - "type"
                        - "size"
                        description: "The root volume."
                      resourceTags:
                        type: "array"
                        items:
                          type: "object"
                          properties:
                            key:
                              type: "string"
                              x-kubernetes-validations:
                              - rule: "self.matches(r\"^[\\w.:/=+@-]+$\")"
                                message: "may hold only letters, digits and _ . :\
                                  \ / = + @ -"
                              description: "The key."
                              minLength: 1
                              maxLength: 128
                            value:
                              type: "string"
                              x-kubernetes-validations:
                              - rule: "self.matches(r\"^[\\w.:/=+@-]+$\")"
                                message: "may hold only letters, digits and _ . :\
                                  \ / = + @ -"
                              description: "The value."
                              minLength: 1
                              maxLength: 256
                          required:
                          - "key"
                          - "value"
                          description: "A tag of the instances."
                        description: "Tags besides the cluster's."
                        maxItems: 25
                      placement:
                        type: "object"
                        properties:
                          tenancy:
                            type: "string"
                            description: "Whether hardware is shared with other accounts."
                            enum:
                            - "default"
                            - "dedicated"
                            - "host"
                          marketType:
                            type: "string"
                            description: "How the instances are bought."
                            enum:
                            - ""
                            - "OnDemand"
                            - "Spot"
                            - "CapacityBlocks"
                          spot:
                            type: "object"
                            properties:
                              maxPrice:
                                type: "string"
                                description: "The most to pay per hour, in dollars."
                                pattern: "^\\d+(\\.\\d+)?$"
                                minLength: 1
                                maxLength: 20
                            description: "Settings of spot instances."
                          capacityReservation:
                            type: "object"
                            properties:
                              id:
                                type: "string"
                                description: "The reservation to use."
                                maxLength: 20
                                x-kubernetes-validations:
                                - rule: "self.matches(r\"^cr-[0-9a-f]{17}$\")"
                                  message: "must be cr- and 17 hexadecimal digits"
                              marketType:
                                type: "string"
                                description: "The kind of reservation."
                                enum:
                                - "OnDemand"
                                - "CapacityBlocks"
                              preference:
                                type: "string"
                                description: "Whether reservations must, may or must\
                                  \ not be used."
                                enum:
                                - ""
                                - "None"
                                - "CapacityReservationsOnly"
                                - "Open"
                            description: "Reserved capacity."
                            x-kubernetes-validations:
                            - rule: "!has(self.id) || self.?preference.orValue('')\
                                \ in ['', 'CapacityReservationsOnly']"
                              message: "with an id, preference can only be CapacityReservationsOnly"
                            - rule: "has(self.id) || self.?marketType.orValue('')\
                                \ != 'CapacityBlocks'"
                              message: "marketType CapacityBlocks needs an id"
                        x-kubernetes-validations:
                        - rule: "!has(self.spot) || (has(self.marketType) && self.marketType\
                            \ == 'Spot')"
                          message: "spot needs marketType: Spot"
                        - rule: "!has(self.capacityReservation) || self.?tenancy.orValue('')\
                            \ != 'host'"
                          message: "tenancy host cannot use a capacityReservation"
                        - rule: "self.?marketType.orValue('') != 'Spot' || !has(self.capacityReservation)\
                            \ && self.?tenancy.orValue('default') == 'default'"
                          message: "marketType Spot needs the default tenancy and\
                            \ no capacityReservation"
                        - rule: "has(self.capacityReservation) || self.?marketType.orValue('')\
                            \ != 'CapacityBlocks'"
                          message: "marketType CapacityBlocks needs a capacityReservation"
                        description: "On which capacity the instances run."
                    required:
                    - "instanceType"
                    - "subnet"
                    description: "EC2 instances."
                  azure:
                    type: "object"
                    properties:
                      vmSize:
                        type: "string"
                        description: "The size, such as Standard_D4s_v5."
                        pattern: "^((Standard|Basic)_)?[A-Z]+\\d+(-\\d+)?[abdilmpstCNP]*(_[A-Z]*\\\
                          d+[A-Z]*)?(_v\\d+)?$"
                        maxLength: 255
                      image:
                        type: "object"
                        properties:
                          type:
                            type: "string"
                            description: "Where it comes from."
                            enum:
                            - "ImageID"
                            - "AzureMarketplace"
                          imageID:
                            type: "string"
                            description: "The ID of an image of yours."
                            maxLength: 255
                          azureMarketplace:
                            type: "object"
                            properties:
                              imageGeneration:
                                type: "string"
                                description: "The Hyper-V generation."
                                default: "Gen2"
                                enum:
                                - "Gen1"
                                - "Gen2"
                              publisher:
                                type: "string"
                                description: "Who publishes it."
                                pattern: "^[a-z0-9][a-z0-9_-]{2,49}$"
                                minLength: 3
                                maxLength: 50
                              offer:
                                type: "string"
                                description: "The product."
                                minLength: 1
                                maxLength: 255
                              sku:
                                type: "string"
                                description: "Its edition."
                                pattern: "^[a-z0-9_-]+$"
                                minLength: 1
                                maxLength: 255
                              version:
                                type: "string"
                                description: "X.Y.Z, or latest."
                                pattern: "^(latest|\\d+\\.\\d+\\.\\d+)$"
                                minLength: 1
                                maxLength: 32
                            description: "An image of the marketplace; by default\
                              \ the release's."
                            minProperties: 1
                            x-kubernetes-validations:
                            - rule: "[has(self.offer), has(self.sku), has(self.version)].all(it,\
                                \ it == has(self.publisher))"
                              message: "set all of publisher, offer, sku and version,\
                                \ or none"
                        required:
                        - "type"
                        x-kubernetes-validations:
                        - rule: "!has(self.imageID) || (has(self.type) && self.type\
                            \ == 'ImageID')"
                          message: "imageID needs type: ImageID"
                        - rule: "has(self.imageID) || !(has(self.type) && self.type\
                            \ == 'ImageID')"
                          message: "type: ImageID needs imageID"
                        - rule: "!has(self.azureMarketplace) || (has(self.type) &&\
                            \ self.type == 'AzureMarketplace')"
                          message: "azureMarketplace needs type: AzureMarketplace"
                        description: "The boot image."
                      osDisk:
                        type: "object"
                        properties:
                          sizeGiB:
                            type: "integer"
                            format: "int32"
                            description: "Its size."
                            minimum: 16
                            maximum: 32767
                          diskStorageAccountType:
                            type: "string"
                            description: "Its kind of storage."
                            enum:
                            - "Premium_LRS"
                            - "PremiumV2_LRS"
                            - "Standard_LRS"
                            - "StandardSSD_LRS"
                          persistence:
                            type: "string"
                            description: "Whether it is remote, or on the host."
                            enum:
                            - "Persistent"
                            - "Ephemeral"
                          encryptionSetID:
                            type: "string"
                            x-kubernetes-validations:
                            - rule: "self.split('/')[4].matches(r'[\\w().-]') && !self.split('/')[4].endsWith('.')"
                              message: "must name a resource group, which cannot end\
                                \ in a dot"
                            - rule: "self.matches(r\"^/subscriptions/\\{?[0-9a-fA-F]{8}(-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}\\\
                                }?/\")"
                              message: "must name its subscription by a UUID"
                            - rule: "self.matches(r\"^/subscriptions/[^/]*/resourceGroups/[^/]*/providers/Microsoft.Compute/diskEncryptionSets/[^/]*[\\\
                                w-][^/]*$\")"
                              message: "must be the full ID of a disk encryption set"
                            description: "The disk encryption set with your keys."
                            minLength: 1
                            maxLength: 285
                        description: "The system disk."
                      subnetID:
                        type: "string"
                        x-kubernetes-validations:
                        - rule: "self.split('/')[4].matches(r'[\\w().-]') && !self.split('/')[4].endsWith('.')"
                          message: "must name a resource group, which cannot end in\
                            \ a dot"
                        - rule: "self == oldSelf"
                          message: "subnetID is immutable"
                        - rule: "self.matches(r\"^/subscriptions/[^/]*/resourceGroups/[^/]*/providers/Microsoft.Network/virtualNetworks/[^/]*/subnets/[^/]*$\"\
                            )"
                          message: "must be /subscriptions/<id>/resourceGroups/<group>/providers/Microsoft.Network/virtualNetworks/<network>/subnets/<subnet>"
                        - rule: "self.split('/')[8].matches(r'[\\w.-]{2}') && !self.split('/')[8].matches('[.-]$')"
                          message: "must name a network of two characters or more,\
                            \ which cannot end in a dot or dash"
                        - rule: "self.split('/')[10].matches('[a-zA-Z0-9]') && !self.matches('[.-]$')"
                          message: "must name a subnet, which cannot end in a dot\
                            \ or dash"
                        - rule: "self.matches(r\"^/subscriptions/\\{?[0-9a-fA-F]{8}(-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}\\\
                            }?/\")"
                          message: "must name its subscription by a UUID"
                        minLength: 1
                        maxLength: 355
                        description: "The subnet."
                      availabilityZone:
                        type: "string"
                        description: "The zone."
                        maxLength: 255
                        x-kubernetes-validations:
                        - rule: "self.matches(r\"^[123]$\")"
                          message: "must be 1, 2 or 3"
                      encryptionAtHost:
                        type: "string"
                        description: "Whether the host encrypts caches and temporary\
                          \ disks."
                        default: "Enabled"
                        enum:
                        - "Enabled"
                        - "Disabled"
                      diagnostics:
                        type: "object"
                        properties:
                          storageAccountType:
                            type: "string"
                            description: "Whose storage account keeps them."
                            default: "Disabled"
                            enum:
                            - "Managed"
                            - "UserManaged"
                            - "Disabled"
                          userManaged:
                            type: "object"
                            properties:
                              storageAccountURI:
                                type: "string"
                                x-kubernetes-validations:
                                - rule: "isURL(self) && url(self).getScheme() == 'https'"
                                  message: "must be an https:// URL"
                                description: "Its blob endpoint."
                                maxLength: 1024
                            required:
                            - "storageAccountURI"
                            description: "A storage account of yours."
                        x-kubernetes-validations:
                        - rule: "!has(self.userManaged) || (has(self.storageAccountType)\
                            \ && self.storageAccountType == 'UserManaged')"
                          message: "userManaged needs storageAccountType: UserManaged"
                        - rule: "has(self.userManaged) || !(has(self.storageAccountType)\
                            \ && self.storageAccountType == 'UserManaged')"
                          message: "storageAccountType: UserManaged needs userManaged"
                        description: "Where boot logs go."
                    required:
                    - "vmSize"
                    - "image"
                    - "osDisk"
                    - "subnetID"
                    description: "Azure virtual machines."
                  ibmcloud:
                    type: "object"
                    properties:
                      providerType:
                        type: "string"
                        description: "The kind of IBM Cloud infrastructure."
                    description: "Workers run in IBM Cloud."
                  kubevirt:
                    type: "object"
                    properties:
                      rootVolume:
                        type: "object"
                        properties:
                          type:
                            type: "string"
                            description: "The kind of volume."
                            default: "Persistent"
                            enum:
                            - "Persistent"
                          persistent:
                            type: "object"
                            properties:
                              size:
                                x-kubernetes-int-or-string: true
                                anyOf:
                                - type: "integer"
                                - type: "string"
                                pattern: "^[+-]?(\\d+\\.?\\d*|\\.\\d+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?(\\\
                                  d+\\.?\\d*|\\.\\d+))?$"
                                description: "Its size."
                                default: "32Gi"
                              storageClass:
                                type: "string"
                                description: "Its storage class."
                                maxLength: 255
                              accessModes:
                                type: "array"
                                items:
                                  type: "string"
                                  enum:
                                  - "ReadWriteOnce"
                                  - "ReadWriteMany"
                                  - "ReadOnly"
                                  - "ReadWriteOncePod"
                                description: "Its access modes."
                                maxItems: 10
                              volumeMode:
                                type: "string"
                                description: "Its volume mode."
                                enum:
                                - "Filesystem"
                                - "Block"
                            description: "The claim of each volume."
                          diskImage:
                            type: "object"
                            properties:
                              containerDiskImage:
                                type: "string"
                                description: "A container image that holds the disk."
                                maxLength: 2048
                            description: "The boot image; by default the release's."
                          cacheStrategy:
                            type: "object"
                            properties:
                              type:
                                type: "string"
                                description: "PVC imports it once, and clones that\
                                  \ volume."
                                default: "None"
                                enum:
                                - "None"
                                - "PVC"
                            required:
                            - "type"
                            description: "How the boot image is cached."
                        description: "The root volume."
                        default:
                          type: "Persistent"
                          persistent:
                            size: "32Gi"
                      compute:
                        type: "object"
                        properties:
                          cores:
                            type: "integer"
                            format: "int32"
                            description: "Its CPUs."
                            minimum: 1
                          memory:
                            x-kubernetes-int-or-string: true
                            anyOf:
                            - type: "integer"
                            - type: "string"
                            pattern: "^[+-]?(\\d+\\.?\\d*|\\.\\d+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?(\\\
                              d+\\.?\\d*|\\.\\d+))?$"
                            description: "Its memory."
                            default: "8Gi"
                          qosClass:
                            type: "string"
                            description: "Guaranteed reserves both in full."
                            default: "Burstable"
                            enum:
                            - "Burstable"
                            - "Guaranteed"
                        description: "The size of each machine."
                        default:
                          cores: 2
                          memory: "8Gi"
                      networkInterfaceMultiqueue:
                        type: "string"
                        description: "Whether interfaces get a queue per CPU."
                        default: "Enable"
                        enum:
                        - "Enable"
                        - "Disable"
                      attachDefaultNetwork:
                        type: "boolean"
                        description: "Whether the machines join the pod network."
                        default: true
                      additionalNetworks:
                        type: "array"
                        items:
                          type: "object"
                          properties:
                            name:
                              type: "string"
                              description: "A NetworkAttachmentDefinition, as namespace/name."
                              maxLength: 255
                          required:
                          - "name"
                          description: "A Multus network."
                        description: "More networks to join."
                        maxItems: 20
                      nodeSelector:
                        type: "object"
                        additionalProperties:
                          type: "string"
                        description: "The nodes that may run the machines."
                      hostDevices:
                        type: "array"
                        items:
                          type: "object"
                          properties:
                            deviceName:
                              type: "string"
                              description: "Its resource name."
                              maxLength: 255
                            count:
                              type: "integer"
                              format: "int64"
                              description: "How many each machine gets."
                              default: 1
                              minimum: 1
                              maximum: 2147483647
                          required:
                          - "deviceName"
                          description: "A device of the host."
                        description: "Devices to pass through."
                        maxItems: 10
                    required:
                    - "rootVolume"
                    description: "KubeVirt virtual machines."
                  powervs:
                    type: "object"
                    properties:
                      systemType:
                        type: "string"
                        description: "The type of the host."
                        default: "s922"
                        maxLength: 255
                      processorType:
                        type: "string"
                        description: "How processors are shared."
                        default: "shared"
                        enum:
                        - "dedicated"
                        - "shared"
                        - "capped"
                      processors:
                        x-kubernetes-int-or-string: true
                        anyOf:
                        - type: "integer"
                        - type: "string"
                        description: "How many processors; fractions as a string."
                        default: "0.5"
                      memoryGiB:
                        type: "integer"
                        format: "int32"
                        description: "The memory."
                        default: 32
                      image:
                        type: "object"
                        properties:
                          id:
                            type: "string"
                            description: "Its ID."
                            maxLength: 255
                          name:
                            type: "string"
                            description: "Its name, in place of the ID."
                            maxLength: 255
                        description: "The boot image; by default the release's."
                      storageType:
                        type: "string"
                        description: "The storage of an imported image."
                        default: "tier1"
                        enum:
                        - "tier1"
                        - "tier3"
                      imageDeletePolicy:
                        type: "string"
                        description: "Whether an imported image goes with the pool."
                        default: "delete"
                        enum:
                        - "delete"
                        - "retain"
                    description: "PowerVS instances."
                required:
                - "type"
                description: "The infrastructure that the workers run on."
              management:
                type: "object"
                properties:
                  upgradeType:
                    type: "string"
                    enum:
                    - "InPlace"
                    - "Replace"
                    description: "Whether an upgrade replaces machines or changes\
                      \ them."
                    x-kubernetes-validations:
                    - rule: "self == oldSelf"
                      message: "upgradeType is immutable"
                  autoRepair:
                    type: "boolean"
                    description: "Whether unhealthy machines are replaced."
                    default: false
                  replace:
                    type: "object"
                    properties:
                      strategy:
                        type: "string"
                        description: "OnDelete waits for you to delete each machine."
                        enum:
                        - "RollingUpdate"
                        - "OnDelete"
                      rollingUpdate:
                        type: "object"
                        properties:
                          maxSurge:
                            x-kubernetes-int-or-string: true
                            anyOf:
                            - type: "integer"
                            - type: "string"
                            description: "How many machines may be extra: a number\
                              \ or a percentage."
                          maxUnavailable:
                            x-kubernetes-int-or-string: true
                            anyOf:
                            - type: "integer"
                            - type: "string"
                            description: "How many may be missing: a number or a percentage."
                        description: "The pace of a rolling update."
                    x-kubernetes-validations:
                    - rule: "!has(self.rollingUpdate) || (has(self.strategy) && self.strategy\
                        \ == 'RollingUpdate')"
                      message: "rollingUpdate needs strategy: RollingUpdate"
                    description: "How machines are replaced."
                    default:
                      strategy: "RollingUpdate"
                      rollingUpdate:
                        maxSurge: 1
                        maxUnavailable: 0
                  inPlace:
                    type: "object"
                    properties:
                      maxUnavailable:
                        x-kubernetes-int-or-string: true
                        anyOf:
                        - type: "integer"
                        - type: "string"
                        description: "How many nodes may be down: a number or a percentage."
                    description: "The pace of an upgrade in place."
                required:
                - "upgradeType"
                x-kubernetes-validations:
                - rule: "!has(self.inPlace) || (has(self.upgradeType) && self.upgradeType\
                    \ == 'InPlace')"
                  message: "inPlace needs upgradeType: InPlace"
                description: "How workers are upgraded and repaired."
              replicas:
                type: "integer"
                format: "int32"
                description: "The number of workers."
              autoScaling:
                type: "object"
                properties:
                  min:
                    type: "integer"
                    format: "int32"
                    description: "The fewest workers."
                    minimum: 0
                  max:
                    type: "integer"
                    format: "int32"
                    description: "The most workers."
                    minimum: 1
                required:
                - "min"
                - "max"
                description: "Bounds for the autoscaler, in place of replicas."
                x-kubernetes-validations:
                - rule: "self.min <= self.max"
                  message: "min cannot exceed max"
              arch:
                type: "string"
                description: "The CPU architecture."
                default: "amd64"
                enum:
                - "arm64"
                - "amd64"
                - "ppc64le"
                - "s390x"
                x-kubernetes-validations:
                - rule: "self == oldSelf"
                  message: "arch is immutable"
              config:
                type: "array"
                items:
                  type: "object"
                  properties:
                    name:
                      type: "string"
                      description: "The name of the object."
                      default: ""
                  description: "Names an object in the same namespace. An empty name\
                    \ refers to nothing."
                  x-kubernetes-map-type: "atomic"
                description: "ConfigMaps with machine configuration."
                maxItems: 10
              tuningConfig:
                type: "array"
                items:
                  type: "object"
                  properties:
                    name:
                      type: "string"
                      description: "The name of the object."
                      default: ""
                  description: "Names an object in the same namespace. An empty name\
                    \ refers to nothing."
                  x-kubernetes-map-type: "atomic"
                description: "ConfigMaps with node tuning."
                maxItems: 10
              nodeLabels:
                type: "object"
                additionalProperties:
                  type: "string"
                description: "Labels of every node."
              taints:
                type: "array"
                items:
                  type: "object"
                  properties:
                    key:
                      type: "string"
                      description: "The key."
                      minLength: 1
                      maxLength: 253
                      x-kubernetes-validations:
                      - rule: "self.matches(r\"^([a-z0-9]([-a-z0-9]*[a-z0-9])?(\\\
                          .[a-z0-9]([-a-z0-9]*[a-z0-9])?)*/)?[a-zA-Z0-9]([\\w.-]{0,61}[a-zA-Z0-9])?$\"\
                          )"
                        message: "must have the form of a label key"
                    value:
                      type: "string"
                      description: "The value."
                      maxLength: 253
                      x-kubernetes-validations:
                      - rule: "self.matches(r\"^([a-zA-Z0-9]([\\w.-]*[a-zA-Z0-9])?)?$\"\
                          )"
                        message: "must have the form of a label value"
                    effect:
                      type: "string"
                      description: "What happens to pods that do not tolerate it."
                      enum:
                      - "NoSchedule"
                      - "PreferNoSchedule"
                      - "NoExecute"
                  required:
                  - "key"
                  - "effect"
                  description: "A taint of every node."
                description: "Taints of every node."
                maxItems: 50
              nodeDrainTimeout:
                type: "string"
                description: "How long a drain may take, such as 10m."
              nodeVolumeDetachTimeout:
                type: "string"
                description: "How long detaching volumes may take."
              pausedUntil:
                type: "string"
                x-kubernetes-validations:
                - rule: "self.matches(r\"^([Tt]rue|[Ff]alse|\\d{4}-\\d\\d-\\d\\dT\\\
                    d\\d:\\d\\d:\\d\\d.*)$\")"
                  message: "must be true, false or a time such as 2030-01-31T12:00:00Z"
                description: "true, or an RFC 3339 time until which nothing is reconciled."
                minLength: 1
                maxLength: 35
            required:
            - "clusterName"
            - "release"
            - "platform"
            - "management"
            x-kubernetes-validations:
            - rule: "has(self.arch) || !has(oldSelf.arch)"
              message: "arch cannot be removed"
            - rule: "!has(self.replicas) || !has(self.autoScaling)"
              message: "set replicas or autoScaling, not both"
            - rule: "self.?autoScaling.min.orValue(1) > 0 || self.platform.type in\
                \ ['AWS', 'Azure']"
              message: "autoScaling.min can be 0 only on AWS and Azure"
            - rule: "self.arch != 'arm64' || self.platform.type == 'None' || has(self.platform.agent)\
                \ || has(self.platform.aws) || has(self.platform.azure)"
              message: "arch arm64 needs platform None, or the settings of agent,\
                \ aws or azure"
            - rule: "self.arch != 's390x' || has(self.platform.kubevirt)"
              message: "arch s390x needs platform.kubevirt"
            - rule: "self.arch == 'amd64' || self.platform.?aws.imageType.orValue('')\
                \ != 'Windows'"
              message: "imageType Windows needs arch amd64"
            description: "A set of like workers."
          status:
            type: "object"
            properties:
              conditions:
                type: "array"
                items:
                  type: "object"
                  properties:
                    type:
                      type: "string"
                      description: "The aspect, such as Ready."
                      maxLength: 316
                    status:
                      type: "string"
                      description: "True, False or Unknown."
                    severity:
                      type: "string"
                      description: "How much it matters when it does not hold."
                      maxLength: 1024
                    reason:
                      type: "string"
                      description: "A stable word for the cause."
                      maxLength: 1024
                    message:
                      type: "string"
                      description: "The cause, and what to do about it."
                      maxLength: 32768
                    observedGeneration:
                      type: "integer"
                      format: "int64"
                      description: "The generation of the spec that this describes."
                      minimum: 0
                    lastTransitionTime:
                      type: "string"
                      format: "date-time"
                      description: "When the status last changed."
                  required:
                  - "type"
                  - "status"
                  - "lastTransitionTime"
                  description: "One aspect of a pool's state, in Cluster API's form."
                description: "The state of the resource, aspect by aspect."
                maxItems: 100
                x-kubernetes-list-type: "map"
                x-kubernetes-list-map-keys:
                - "type"
              replicas:
                type: "integer"
                format: "int32"
                description: "The number of workers that have joined."
              version:
                type: "string"
                description: "The version that all workers run."
                maxLength: 64
              nodesInfo:
                type: "object"
                properties:
                  nodeVersions:
                    type: "array"
                    items:
                      type: "object"
                      properties:
                        ocpVersion:
                          type: "string"
                          description: "The release."
                          minLength: 1
                          maxLength: 64
                          x-kubernetes-validations:
                          - rule: "self.matches(r\"^\\d+\\.\\d+\\.\\d+.*$\")"
                            message: "must start with X.Y.Z"
                        kubeletVersion:
                          type: "string"
                          description: "The kubelet's version."
                          minLength: 1
                          maxLength: 64
                          x-kubernetes-validations:
                          - rule: "self.matches(r\"^v?\\d+\\.\\d+\\.\\d+.*$\")"
                            message: "must start with X.Y.Z or vX.Y.Z"
                        readyNodeCount:
                          type: "integer"
                          format: "int32"
                          description: "How many are ready."
                          minimum: 0
                        unreadyNodeCount:
                          type: "integer"
                          format: "int32"
                          description: "How many are not."
                          minimum: 0
                      required:
                      - "ocpVersion"
                      - "kubeletVersion"
                      - "readyNodeCount"
                      - "unreadyNodeCount"
                      description: "The nodes of one version."
                    description: "The nodes, counted by version."
                    minItems: 1
                    maxItems: 100
                required:
                - "nodeVersions"
                description: "What the nodes report."
              platform:
                type: "object"
                properties:
                  kubeVirt:
                    type: "object"
                    properties:
                      cacheName:
                        type: "string"
                        description: "The volume that caches the boot image."
                        maxLength: 255
                      credentials:
                        type: "object"
                        properties:
                          infraKubeConfigSecret:
                            type: "object"
                            properties:
                              name:
                                type: "string"
                                description: "The name of the Secret."
                                maxLength: 255
                              key:
                                type: "string"
                                description: "The key within the Secret."
                                maxLength: 255
                            required:
                            - "name"
                            - "key"
                            description: "Its kubeconfig."
                            x-kubernetes-validations:
                            - rule: "self == oldSelf"
                              message: "infraKubeConfigSecret is immutable"
                          infraNamespace:
                            type: "string"
                            description: "The namespace of the machines there."
                            maxLength: 255
                            x-kubernetes-validations:
                            - rule: "self == oldSelf"
                              message: "infraNamespace is immutable"
                        required:
                        - "infraNamespace"
                        description: "Another cluster that runs the machines."
                    description: "What was made in KubeVirt."
                description: "What was made on the platform."
            description: "What is known of a pool."
