# Generated from the module api. Do not edit.
---
apiVersion: "apiextensions.k8s.io/v1"
kind: "CustomResourceDefinition"
metadata:
  name: "hostedcontrolplanes.hypershift.openshift.io"
spec:
  group: "hypershift.openshift.io"
  names:
    kind: "HostedControlPlane"
    categories:
    - "cluster-api"
    plural: "hostedcontrolplanes"
    shortNames:
    - "hcp"
    - "hcps"
    singular: "hostedcontrolplane"
  scope: "Namespaced"
  versions:
  - name: "v1beta1"
    schema:
      openAPIV3Schema:
        description: "The control plane of one HostedCluster, which its controller\
          \ writes."
        properties:
          spec:
            properties:
              additionalTrustBundle:
                description: "A ConfigMap whose entry 'ca-bundle.crt' holds more CAs\
                  \ to trust."
                properties:
                  name:
                    default: ""
                    description: "The name of the object."
                    type: "string"
                type: "object"
                x-kubernetes-map-type: "atomic"
              auditWebhook:
                description: "A Secret whose entry 'webhook-kubeconfig' receives audit\
                  \ events."
                properties:
                  name:
                    default: ""
                    description: "The name of the object."
                    type: "string"
                type: "object"
                x-kubernetes-map-type: "atomic"
              autoNode:
                description: "Settings of automatic node provisioning."
                type: "object"
                x-kubernetes-preserve-unknown-fields: true
              autoscaling:
                description: "Settings of the cluster autoscaler."
                type: "object"
                x-kubernetes-preserve-unknown-fields: true
              capabilities:
                description: "Optional OpenShift components."
                type: "object"
                x-kubernetes-preserve-unknown-fields: true
              channel:
                description: "The OpenShift update channel."
                maxLength: 100
                type: "string"
              clusterID:
                description: "A UUID that identifies the cluster."
                maxLength: 36
                type: "string"
              configuration:
                description: "Cluster-wide settings of the guest."
                type: "object"
                x-kubernetes-preserve-unknown-fields: true
              controlPlaneReleaseImage:
                description: "A release for the control plane alone."
                type: "string"
              controllerAvailabilityPolicy:
                default: "HighlyAvailable"
                description: "Whether control-plane components are replicated."
                enum:
                - "HighlyAvailable"
                - "SingleReplica"
                type: "string"
                x-kubernetes-validations:
                - message: "controllerAvailabilityPolicy is immutable"
                  rule: "self == oldSelf"
              dns:
                description: "The domain of the cluster's ingress."
                properties:
                  baseDomain:
                    description: "The domain under which the cluster gets its names."
                    maxLength: 253
                    type: "string"
                  baseDomainPrefix:
                    description: "The label before the base domain; by default the\
                      \ cluster's name."
                    maxLength: 253
                    type: "string"
                  privateZoneID:
                    description: "The private zone of the cluster's own names."
                    maxLength: 253
                    type: "string"
                  publicZoneID:
                    description: "The public zone of the base domain."
                    maxLength: 253
                    type: "string"
                required:
                - "baseDomain"
                type: "object"
              etcd:
                description: "Where the cluster's data is stored."
                properties:
                  managed:
                    description: "Settings of the etcd that is run for you."
                    properties:
                      storage:
                        description: "Where the members keep their data."
                        properties:
                          persistentVolume:
                            description: "The volume of each member."
                            properties:
                              size:
                                anyOf:
                                - type: "integer"
                                - type: "string"
                                default: "8Gi"
                                description: "The size of the volume."
                                x-kubernetes-int-or-string: true
                                x-kubernetes-validations:
                                - message: "size is immutable"
                                  rule: "self == oldSelf"
                              storageClassName:
                                description: "The storage class; by default the management\
                                  \ cluster's."
                                maxLength: 255
                                type: "string"
                                x-kubernetes-validations:
                                - message: "storageClassName is immutable"
                                  rule: "self == oldSelf"
                            type: "object"
                          restoreSnapshotURL:
                            description: "A snapshot to start from."
                            items:
                              type: "string"
                            maxItems: 1
                            type: "array"
                          type:
                            description: "The kind of storage."
                            pattern: "^PersistentVolume$"
                            type: "string"
                        required:
                        - "type"
                        type: "object"
                    required:
                    - "storage"
                    type: "object"
                  managementType:
                    description: "Managed runs an etcd for this cluster; Unmanaged\
                      \ uses yours."
                    enum:
                    - "Managed"
                    - "Unmanaged"
                    type: "string"
                    x-kubernetes-validations:
                    - message: "managementType is immutable"
                      rule: "self == oldSelf"
                  unmanaged:
                    description: "The endpoint and client certificate of your etcd."
                    properties:
                      endpoint:
                        description: "Its client URL, such as https://etcd.example:2379,\
                          \ or several with commas between."
                        maxLength: 255
                        pattern: "^https://"
                        type: "string"
                      tls:
                        description: "How the API server and etcd know each other."
                        properties:
                          clientSecret:
                            description: "A Secret with the entries 'etcd-client-ca.crt',\
                              \ 'etcd-client.crt' and 'etcd-client.key'."
                            properties:
                              name:
                                default: ""
                                description: "The name of the object."
                                type: "string"
                            type: "object"
                            x-kubernetes-map-type: "atomic"
                        required:
                        - "clientSecret"
                        type: "object"
                    required:
                    - "endpoint"
                    - "tls"
                    type: "object"
                required:
                - "managementType"
                type: "object"
                x-kubernetes-validations:
                - message: "set exactly the block that managementType names: managed\
                    \ or unmanaged"
                  rule: "has(self.managed) == (self.managementType == 'Managed') &&\
                    \ has(self.unmanaged) == (self.managementType == 'Unmanaged')"
              fips:
                description: "Whether only FIPS-validated cryptography may run."
                type: "boolean"
                x-kubernetes-validations:
                - message: "fips is immutable"
                  rule: "self == oldSelf"
              imageContentSources:
                description: "Mirrors of image repositories."
                items:
                  properties:
                    mirrors:
                      description: "Its mirrors, in order of preference."
                      items:
                        type: "string"
                      maxItems: 255
                      type: "array"
                    source:
                      description: "The repository."
                      type: "string"
                  required:
                  - "source"
                  type: "object"
                maxItems: 255
                type: "array"
              infraID:
                description: "Names the cluster's infrastructure."
                maxLength: 253
                type: "string"
              infrastructureAvailabilityPolicy:
                default: "SingleReplica"
                description: "Whether add-ons in the guest are replicated."
                enum:
                - "HighlyAvailable"
                - "SingleReplica"
                type: "string"
              issuerURL:
                description: "The issuer of service-account tokens."
                maxLength: 255
                type: "string"
              kubeAPIServerDNSName:
                description: "Another DNS name of the API server."
                maxLength: 253
                type: "string"
              kubeconfig:
                description: "Where to write the admin kubeconfig."
                properties:
                  key:
                    description: "The key within the Secret."
                    type: "string"
                  name:
                    description: "The name of the Secret."
                    type: "string"
                required:
                - "key"
                - "name"
                type: "object"
              labels:
                additionalProperties:
                  type: "string"
                description: "Labels of every control-plane pod."
                type: "object"
              monitoring:
                description: "Settings of control-plane metrics."
                type: "object"
                x-kubernetes-preserve-unknown-fields: true
              networking:
                default: {}
                description: "The address ranges of the cluster."
                properties:
                  allocateNodeCIDRs:
                    description: "Whether the controller manager gives each node a\
                      \ part of clusterNetwork."
                    enum:
                    - "Disabled"
                    - "Enabled"
                    type: "string"
                    x-kubernetes-validations:
                    - message: "allocateNodeCIDRs is immutable"
                      rule: "self == oldSelf"
                  apiServer:
                    description: "How the API server is reached."
                    properties:
                      advertiseAddress:
                        description: "The address under which pods reach the API server."
                        maxLength: 255
                        type: "string"
                        x-kubernetes-validations:
                        - message: "advertiseAddress is immutable"
                          rule: "self == oldSelf"
                      allowedCIDRBlocks:
                        description: "The only ranges that may connect."
                        items:
                          type: "string"
                        maxItems: 500
                        type: "array"
                      port:
                        description: "The port under which pods reach the API server."
                        type: "integer"
                        x-kubernetes-validations:
                        - message: "port is immutable"
                          rule: "self == oldSelf"
                    type: "object"
                  clusterNetwork:
                    default:
                    - cidr: "10.132.0.0/14"
                    description: "The ranges of the pods, one per IP family."
                    items:
                      properties:
                        cidr:
                          description: "An IPv4 or IPv6 range in CIDR notation."
                          maxLength: 43
                          pattern: "^[0-9a-fA-F:.]+/[0-9]{1,3}$"
                          type: "string"
                        hostPrefix:
                          description: "The prefix length of each node's share."
                          type: "integer"
                      required:
                      - "cidr"
                      type: "object"
                    maxItems: 2
                    minItems: 1
                    type: "array"
                    x-kubernetes-validations:
                    - message: "clusterNetwork is immutable"
                      rule: "self == oldSelf"
                  machineNetwork:
                    description: "The ranges of the workers, one per IP family."
                    items:
                      properties:
                        cidr:
                          description: "An IPv4 or IPv6 range in CIDR notation."
                          maxLength: 43
                          pattern: "^[0-9a-fA-F:.]+/[0-9]{1,3}$"
                          type: "string"
                      required:
                      - "cidr"
                      type: "object"
                    maxItems: 2
                    minItems: 1
                    type: "array"
                    x-kubernetes-validations:
                    - message: "machineNetwork is immutable"
                      rule: "self == oldSelf"
                  networkType:
                    default: "OVNKubernetes"
                    description: "The network plugin. Other leaves it to you."
                    enum:
                    - "Calico"
                    - "OVNKubernetes"
                    - "OpenShiftSDN"
                    - "Other"
                    type: "string"
                  serviceNetwork:
                    default:
                    - cidr: "172.31.0.0/16"
                    description: "The ranges of the Services, one per IP family; the\
                      \ first is primary."
                    items:
                      properties:
                        cidr:
                          description: "An IPv4 or IPv6 range in CIDR notation."
                          maxLength: 43
                          pattern: "^[0-9a-fA-F:.]+/[0-9]{1,3}$"
                          type: "string"
                      required:
                      - "cidr"
                      type: "object"
                    maxItems: 2
                    minItems: 1
                    type: "array"
                    x-kubernetes-validations:
                    - message: "serviceNetwork is immutable"
                      rule: "self == oldSelf"
                type: "object"
                x-kubernetes-validations:
                - message: "allocateNodeCIDRs: Enabled needs networkType: Other"
                  rule: "!has(self.allocateNodeCIDRs) || self.allocateNodeCIDRs ==\
                    \ 'Disabled' || self.networkType == 'Other'"
              nodeSelector:
                additionalProperties:
                  type: "string"
                description: "The management nodes that may run control-plane pods."
                type: "object"
              olmCatalogPlacement:
                default: "management"
                description: "Where OpenShift operator catalogs run."
                pattern: "^(management|guest)$"
                type: "string"
              operatorConfiguration:
                description: "Settings of OpenShift's operators."
                type: "object"
                x-kubernetes-preserve-unknown-fields: true
              pausedUntil:
                description: "true, or an RFC 3339 time until which nothing is reconciled."
                maxLength: 35
                type: "string"
              platform:
                description: "The infrastructure that workers run on."
                properties:
                  agent:
                    description: "Settings of the Agent platform."
                    type: "object"
                    x-kubernetes-preserve-unknown-fields: true
                  aws:
                    description: "Settings of the AWS platform."
                    type: "object"
                    x-kubernetes-preserve-unknown-fields: true
                  azure:
                    description: "Settings of the Azure platform."
                    type: "object"
                    x-kubernetes-preserve-unknown-fields: true
                  ibmcloud:
                    description: "Settings of the IBMCloud platform."
                    type: "object"
                    x-kubernetes-preserve-unknown-fields: true
                  kubevirt:
                    description: "Settings of the KubeVirt platform."
                    type: "object"
                    x-kubernetes-preserve-unknown-fields: true
                  powervs:
                    description: "Settings of the PowerVS platform."
                    type: "object"
                    x-kubernetes-preserve-unknown-fields: true
                  type:
                    description: "The kind of infrastructure."
                    enum:
                    - "AWS"
                    - "Agent"
                    - "Azure"
                    - "IBMCloud"
                    - "KubeVirt"
                    - "None"
                    - "PowerVS"
                    type: "string"
                    x-kubernetes-validations:
                    - message: "type is immutable"
                      rule: "self == oldSelf"
                required:
                - "type"
                type: "object"
              pullSecret:
                description: "A Secret whose entry '.dockerconfigjson' holds registry\
                  \ credentials."
                properties:
                  name:
                    default: ""
                    description: "The name of the object."
                    type: "string"
                type: "object"
                x-kubernetes-map-type: "atomic"
              releaseImage:
                description: "The release to run."
                type: "string"
              secretEncryption:
                description: "How Secrets are encrypted in etcd."
                properties:
                  aescbc:
                    description: "The keys, for type aescbc."
                    properties:
                      activeKey:
                        description: "A Secret whose entry 'key' encrypts new data:\
                          \ 16, 24 or 32 bytes."
                        properties:
                          name:
                            default: ""
                            description: "The name of the object."
                            type: "string"
                        type: "object"
                        x-kubernetes-map-type: "atomic"
                      backupKey:
                        description: "A Secret whose entry 'key' only decrypts."
                        properties:
                          name:
                            default: ""
                            description: "The name of the object."
                            type: "string"
                        type: "object"
                        x-kubernetes-map-type: "atomic"
                    required:
                    - "activeKey"
                    type: "object"
                  kms:
                    description: "The key service, for type kms."
                    type: "object"
                    x-kubernetes-preserve-unknown-fields: true
                  type:
                    description: "The kind of encryption."
                    enum:
                    - "aescbc"
                    - "kms"
                    type: "string"
                required:
                - "type"
                type: "object"
              serviceAccountSigningKey:
                description: "A Secret whose entry 'key' signs service-account tokens,\
                  \ and whose optional 'old-key.pub' still verifies them."
                properties:
                  name:
                    default: ""
                    description: "The name of the object."
                    type: "string"
                type: "object"
                x-kubernetes-map-type: "atomic"
              services:
                description: "How each service of the control plane is published."
                items:
                  properties:
                    service:
                      description: "The service."
                      enum:
                      - "APIServer"
                      - "Ignition"
                      - "Konnectivity"
                      - "OAuthServer"
                      - "OIDC"
                      - "OVNSbDb"
                      type: "string"
                    servicePublishingStrategy:
                      description: "How it is published."
                      properties:
                        loadBalancer:
                          description: "Settings of type LoadBalancer."
                          properties:
                            hostname:
                              description: "The DNS name that clients connect to."
                              maxLength: 253
                              type: "string"
                          type: "object"
                        nodePort:
                          description: "Settings of type NodePort."
                          properties:
                            address:
                              description: "The DNS name or IP address that clients\
                                \ connect to."
                              maxLength: 253
                              minLength: 1
                              type: "string"
                            port:
                              description: "The port; a free one when unset."
                              type: "integer"
                          required:
                          - "address"
                          type: "object"
                        route:
                          description: "Settings of type Route."
                          properties:
                            hostname:
                              description: "The DNS name that clients connect to."
                              maxLength: 253
                              type: "string"
                          type: "object"
                        type:
                          description: "The way of publishing."
                          enum:
                          - "LoadBalancer"
                          - "NodePort"
                          - "None"
                          - "Route"
                          - "S3"
                          type: "string"
                      required:
                      - "type"
                      type: "object"
                      x-kubernetes-validations:
                      - message: "nodePort is required with type NodePort, and refused\
                          \ with any other"
                        rule: "has(self.nodePort) == (self.type == 'NodePort')"
                  required:
                  - "service"
                  - "servicePublishingStrategy"
                  type: "object"
                maxItems: 6
                type: "array"
              sshKey:
                description: "A Secret whose entry 'id_rsa.pub' may log in to workers."
                properties:
                  name:
                    default: ""
                    description: "The name of the object."
                    type: "string"
                type: "object"
                x-kubernetes-map-type: "atomic"
              tolerations:
                description: "Tolerations of every control-plane pod."
                items:
                  properties:
                    effect:
                      type: "string"
                    key:
                      type: "string"
                    operator:
                      type: "string"
                    tolerationSeconds:
                      type: "integer"
                    value:
                      type: "string"
                  type: "object"
                maxItems: 25
                type: "array"
              updateService:
                description: "The URL of the OpenShift update service."
                type: "string"
            required:
            - "dns"
            - "etcd"
            - "infraID"
            - "issuerURL"
            - "platform"
            - "pullSecret"
            - "releaseImage"
            - "services"
            - "sshKey"
            type: "object"
            x-kubernetes-validations:
            - message: "services needs APIServer, Ignition, Konnectivity and OAuthServer"
              rule: "size(self.services) >= (self.platform.type == 'IBMCloud' ? 3\
                \ : 4)"
            - message: "secretEncryption cannot be removed"
              rule: "!has(oldSelf.secretEncryption) || has(self.secretEncryption)"
          status:
            properties:
              conditions:
                description: "The state of the resource, aspect by aspect."
                items:
                  properties:
                    lastTransitionTime:
                      description: "When the status last changed."
                      format: "date-time"
                      type: "string"
                    message:
                      description: "The cause, and what to do about it."
                      maxLength: 32768
                      type: "string"
                    observedGeneration:
                      description: "The generation of the spec that this describes."
                      type: "integer"
                    reason:
                      description: "A stable word for the cause."
                      maxLength: 1024
                      type: "string"
                    status:
                      description: "True, False or Unknown."
                      pattern: "^(True|False|Unknown)$"
                      type: "string"
                    type:
                      description: "The aspect, such as Available."
                      maxLength: 316
                      type: "string"
                  required:
                  - "lastTransitionTime"
                  - "message"
                  - "reason"
                  - "status"
                  - "type"
                  type: "object"
                maxItems: 100
                type: "array"
                x-kubernetes-list-map-keys:
                - "type"
                x-kubernetes-list-type: "map"
              controlPlaneEndpoint:
                description: "Where the API server answers."
                properties:
                  host:
                    description: "A DNS name or an IP address."
                    type: "string"
                  port:
                    description: "The TCP port."
                    type: "integer"
                required:
                - "host"
                - "port"
                type: "object"
              initialized:
                default: false
                description: "Whether the API server has ever answered."
                type: "boolean"
              kubeConfig:
                description: "The Secret that gives admin access."
                properties:
                  key:
                    description: "The key within the Secret."
                    type: "string"
                  name:
                    description: "The name of the Secret."
                    type: "string"
                required:
                - "key"
                - "name"
                type: "object"
              ready:
                default: false
                description: "Whether the API server answers."
                type: "boolean"
              releaseImage:
                description: "The release that every component last ran."
                type: "string"
              version:
                description: "The version of that release."
                type: "string"
            type: "object"
        type: "object"
    served: true
    storage: true
    subresources:
      status: {}
