# Generated from the module api. Do not edit.
---
apiVersion: "apiextensions.k8s.io/v1"
kind: "CustomResourceDefinition"
metadata:
  name: "clustersizingconfigurations.scheduling.hypershift.openshift.io"
spec:
  group: "scheduling.hypershift.openshift.io"
  scope: "Cluster"
  names:
    kind: "ClusterSizingConfiguration"
    singular: "clustersizingconfiguration"
    plural: "clustersizingconfigurations"
    shortNames:
    - "csc"
    - "cscs"
  versions:
  - name: "v1alpha1"
    served: true
    storage: true
    subresources:
      status: {}
    schema:
      openAPIV3Schema:
        type: "object"
        description: "The sizes that clusters are sorted into."
        x-kubernetes-validations:
        - rule: "self.metadata.name == 'cluster'"
          message: "there is one configuration, and its name is cluster"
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
              sizes:
                type: "array"
                items:
                  type: "object"
                  properties:
                    name:
                      type: "string"
                      description: "Letters, digits and underscores, beginning with\
                        \ a letter."
                    criteria:
                      type: "object"
                      properties:
                        from:
                          type: "integer"
                          format: "int32"
                          description: "The least."
                          minimum: 0
                        to:
                          type: "integer"
                          format: "int32"
                          description: "The most. Unset, there is no end."
                          minimum: 0
                      required:
                      - "from"
                      description: "The numbers of nodes that call for it."
                      x-kubernetes-validations:
                      - rule: "!has(self.to) || self.to >= self.from"
                        message: "to must not be less than from"
                    effects:
                      type: "object"
                      properties:
                        kasGoMemLimit:
                          type: "string"
                          description: "The API server's GOMEMLIMIT, such as 4GiB."
                          pattern: "^\\d+(B|[KMGT]iB)?$"
                          maxLength: 20
                        controlPlanePriorityClassName:
                          type: "string"
                          description: "The PriorityClass of most pods."
                        etcdPriorityClassName:
                          type: "string"
                          description: "The PriorityClass of etcd."
                        APICriticalPriorityClassName:
                          type: "string"
                          description: "The PriorityClass of the pods that serve requests."
                        resourceRequests:
                          type: "array"
                          items:
                            type: "object"
                            properties:
                              deploymentName:
                                type: "string"
                                description: "Its workload."
                              containerName:
                                type: "string"
                                description: "Its name."
                              memory:
                                x-kubernetes-int-or-string: true
                                anyOf:
                                - type: "integer"
                                - type: "string"
                                pattern: "^[+-]?(\\d+\\.?\\d*|\\.\\d+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?(\\\
                                  d+\\.?\\d*|\\.\\d+))?$"
                                description: "Memory."
                              cpu:
                                x-kubernetes-int-or-string: true
                                anyOf:
                                - type: "integer"
                                - type: "string"
                                pattern: "^[+-]?(\\d+\\.?\\d*|\\.\\d+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?(\\\
                                  d+\\.?\\d*|\\.\\d+))?$"
                                description: "Cores."
                            required:
                            - "deploymentName"
                            - "containerName"
                            description: "What one container requests."
                        machineHealthCheckTimeout:
                          type: "string"
                          description: "How long a node may be unready before auto-repair\
                            \ replaces it."
                        maximumRequestsInflight:
                          type: "integer"
                          format: "int64"
                          description: "How many reads the API server serves at once."
                        maximumMutatingRequestsInflight:
                          type: "integer"
                          format: "int64"
                          description: "How many writes the API server serves at once."
                      description: "What a cluster of this size is given."
                    management:
                      type: "object"
                      properties:
                        placeholders:
                          type: "integer"
                          format: "int64"
                          description: "How many pairs of request-serving nodes are\
                            \ kept ready."
                          minimum: 0
                        nonRequestServingNodesPerZone:
                          x-kubernetes-int-or-string: true
                          anyOf:
                          - type: "integer"
                          - type: "string"
                          pattern: "^[+-]?(\\d+\\.?\\d*|\\.\\d+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?(\\\
                            d+\\.?\\d*|\\.\\d+))?$"
                          description: "The other nodes that one cluster needs per\
                            \ zone, such as 0.2."
                      description: "The management cluster's nodes for this size."
                    capacity:
                      type: "object"
                      properties:
                        memory:
                          x-kubernetes-int-or-string: true
                          anyOf:
                          - type: "integer"
                          - type: "string"
                          pattern: "^[+-]?(\\d+\\.?\\d*|\\.\\d+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?(\\\
                            d+\\.?\\d*|\\.\\d+))?$"
                          description: "Memory."
                        cpu:
                          x-kubernetes-int-or-string: true
                          anyOf:
                          - type: "integer"
                          - type: "string"
                          pattern: "^[+-]?(\\d+\\.?\\d*|\\.\\d+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?(\\\
                            d+\\.?\\d*|\\.\\d+))?$"
                          description: "Cores."
                      description: "What a node of this size offers, for a recommender\
                        \ of sizes."
                  required:
                  - "name"
                  - "criteria"
                  description: "One size."
                description: "Their ranges must cover every number of nodes once."
                x-kubernetes-list-type: "map"
                x-kubernetes-list-map-keys:
                - "name"
                x-kubernetes-validations:
                - rule: "self.exists_one(size, size.criteria.from == 0)"
                  message: "one size must begin at 0"
                - rule: "self.exists_one(size, !has(size.criteria.to))"
                  message: "one size must have no upper end"
              concurrency:
                type: "object"
                properties:
                  slidingWindow:
                    type: "string"
                    description: "The time in which changes are counted."
                    default: "10m"
                    pattern: "^(\\d+(\\.\\d+)?[smh])+$"
                  limit:
                    type: "integer"
                    format: "int32"
                    description: "How many it may hold."
                    default: 5
                    minimum: 1
                required:
                - "slidingWindow"
                - "limit"
                description: "Limits how many clusters change their size. A cluster's\
                  \ first size never waits."
              transitionDelay:
                type: "object"
                properties:
                  increase:
                    type: "string"
                    description: "For a larger one."
                    default: "30s"
                    pattern: "^(\\d+(\\.\\d+)?[smh])+$"
                  decrease:
                    type: "string"
                    description: "For a smaller one."
                    default: "10m"
                    pattern: "^(\\d+(\\.\\d+)?[smh])+$"
                description: "How long a cluster must call for another size before\
                  \ it gets it."
              nonRequestServingNodesBufferPerZone:
                x-kubernetes-int-or-string: true
                anyOf:
                - type: "integer"
                - type: "string"
                pattern: "^[+-]?(\\d+\\.?\\d*|\\.\\d+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?(\\\
                  d+\\.?\\d*|\\.\\d+))?$"
                description: "Spare nodes per zone, for the pods that serve no requests."
              resourceBasedAutoscaling:
                type: "object"
                properties:
                  kubeAPIServerMemoryFraction:
                    x-kubernetes-int-or-string: true
                    anyOf:
                    - type: "integer"
                    - type: "string"
                    pattern: "^[+-]?(\\d+\\.?\\d*|\\.\\d+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?(\\\
                      d+\\.?\\d*|\\.\\d+))?$"
                    description: "The API server's share of a node's memory."
                description: "For a recommender of sizes. Hostplane has none."
            required:
            - "sizes"
            description: "The sizes, and the pace of moves between them."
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
                      description: "The aspect, such as Available."
                      pattern: "^([a-z0-9]([-a-z0-9]*[a-z0-9])?(\\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*/)?([A-Za-z0-9][\\\
                        w.-]*)?[A-Za-z0-9]$"
                      maxLength: 316
                    status:
                      type: "string"
                      description: "Whether it holds."
                      enum:
                      - "True"
                      - "False"
                      - "Unknown"
                    reason:
                      type: "string"
                      description: "A stable word for the cause."
                      pattern: "^[A-Za-z]([\\w,:]*\\w)?$"
                      minLength: 1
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
                  - "reason"
                  - "message"
                  - "lastTransitionTime"
                  description: "One aspect of a resource's state."
                description: "Whether it is valid."
                x-kubernetes-list-type: "map"
                x-kubernetes-list-map-keys:
                - "type"
            description: "What is known of the configuration."
