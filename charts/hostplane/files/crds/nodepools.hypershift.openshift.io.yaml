# Generated from the module api. Do not edit.
---
apiVersion: "apiextensions.k8s.io/v1"
kind: "CustomResourceDefinition"
metadata:
  name: "nodepools.hypershift.openshift.io"
spec:
  group: "hypershift.openshift.io"
  names:
    kind: "NodePool"
    plural: "nodepools"
    shortNames:
    - "np"
    - "nps"
    singular: "nodepool"
  scope: "Namespaced"
  versions:
  - additionalPrinterColumns:
    - jsonPath: ".spec.clusterName"
      name: "Cluster"
      priority: 0
      type: "string"
    - jsonPath: ".spec.replicas"
      name: "Desired Nodes"
      priority: 0
      type: "integer"
    - jsonPath: ".status.replicas"
      name: "Current Nodes"
      priority: 0
      type: "integer"
    - jsonPath: ".status.conditions[?(@.type==\"AutoscalingEnabled\")].status"
      name: "Autoscaling"
      priority: 0
      type: "string"
    - jsonPath: ".status.conditions[?(@.type==\"AutorepairEnabled\")].status"
      name: "Autorepair"
      priority: 0
      type: "string"
    - jsonPath: ".status.version"
      name: "Version"
      priority: 0
      type: "string"
    - jsonPath: ".status.conditions[?(@.type==\"UpdatingVersion\")].status"
      name: "UpdatingVersion"
      priority: 0
      type: "string"
    - jsonPath: ".status.conditions[?(@.type==\"UpdatingConfig\")].status"
      name: "UpdatingConfig"
      priority: 0
      type: "string"
    - jsonPath: ".status.conditions[?(@.type==\"Ready\")].message"
      name: "Message"
      priority: 0
      type: "string"
    name: "v1beta1"
    schema:
      openAPIV3Schema:
        description: "A set of like workers of one HostedCluster."
        properties:
          spec:
            properties:
              arch:
                default: "amd64"
                description: "The CPU architecture."
                maxLength: 7
                pattern: "^(amd64|arm64|ppc64le|s390x)$"
                type: "string"
                x-kubernetes-validations:
                - message: "arch is immutable"
                  rule: "self == oldSelf"
              autoScaling:
                description: "Bounds for the autoscaler, in place of replicas."
                properties:
                  max:
                    description: "The most workers."
                    minimum: 1.0
                    type: "integer"
                  min:
                    description: "The fewest workers."
                    minimum: 0.0
                    type: "integer"
                required:
                - "max"
                - "min"
                type: "object"
              clusterName:
                description: "The HostedCluster, in the same namespace, that the workers\
                  \ join."
                maxLength: 253
                type: "string"
                x-kubernetes-validations:
                - message: "clusterName is immutable"
                  rule: "self == oldSelf"
              config:
                description: "ConfigMaps with machine configuration."
                items:
                  properties:
                    name:
                      default: ""
                      description: "The name of the object."
                      type: "string"
                  type: "object"
                  x-kubernetes-map-type: "atomic"
                maxItems: 10
                type: "array"
              management:
                description: "How workers are upgraded and repaired."
                properties:
                  autoRepair:
                    default: false
                    description: "Whether unhealthy machines are replaced."
                    type: "boolean"
                  inPlace:
                    description: "Settings of type InPlace."
                    type: "object"
                    x-kubernetes-preserve-unknown-fields: true
                  replace:
                    description: "Settings of type Replace."
                    type: "object"
                    x-kubernetes-preserve-unknown-fields: true
                  upgradeType:
                    description: "Whether an upgrade replaces machines or changes\
                      \ them."
                    enum:
                    - "InPlace"
                    - "Replace"
                    type: "string"
                    x-kubernetes-validations:
                    - message: "upgradeType is immutable"
                      rule: "self == oldSelf"
                required:
                - "upgradeType"
                type: "object"
              nodeDrainTimeout:
                description: "How long a drain may take, such as 10m."
                type: "string"
              nodeLabels:
                additionalProperties:
                  type: "string"
                description: "Labels of every node."
                type: "object"
              nodeVolumeDetachTimeout:
                description: "How long detaching volumes may take."
                type: "string"
              pausedUntil:
                description: "true, or an RFC 3339 time until which nothing is reconciled."
                maxLength: 35
                type: "string"
              platform:
                description: "The infrastructure that the workers run on."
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
              release:
                description: "The release that the workers run."
                properties:
                  image:
                    description: "A kube-apiserver image tagged vX.Y.Z, or an OpenShift\
                      \ release payload."
                    maxLength: 253
                    pattern: "^\\w+\\S+$"
                    type: "string"
                required:
                - "image"
                type: "object"
              replicas:
                description: "The number of workers."
                type: "integer"
              taints:
                description: "Taints of every node."
                items:
                  properties:
                    effect:
                      description: "The effect."
                      pattern: "^(NoSchedule|PreferNoSchedule|NoExecute)$"
                      type: "string"
                    key:
                      description: "The key."
                      type: "string"
                    value:
                      description: "The value."
                      type: "string"
                  required:
                  - "effect"
                  - "key"
                  type: "object"
                maxItems: 50
                type: "array"
              tuningConfig:
                description: "ConfigMaps with node tuning."
                items:
                  properties:
                    name:
                      default: ""
                      description: "The name of the object."
                      type: "string"
                  type: "object"
                  x-kubernetes-map-type: "atomic"
                maxItems: 10
                type: "array"
            required:
            - "clusterName"
            - "management"
            - "platform"
            - "release"
            type: "object"
            x-kubernetes-validations:
            - message: "set replicas or autoScaling, not both"
              rule: "!has(self.replicas) || !has(self.autoScaling)"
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
              replicas:
                description: "The number of workers that have joined."
                type: "integer"
              version:
                description: "The version that all workers run."
                type: "string"
            type: "object"
        type: "object"
    served: true
    storage: true
    subresources:
      scale:
        specReplicasPath: ".spec.replicas"
        statusReplicasPath: ".status.replicas"
      status: {}
