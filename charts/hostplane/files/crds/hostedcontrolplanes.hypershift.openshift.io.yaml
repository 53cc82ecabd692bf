# Generated from the module api. Do not edit.
---
apiVersion: "apiextensions.k8s.io/v1"
kind: "CustomResourceDefinition"
metadata:
  name: "hostedcontrolplanes.hypershift.openshift.io"
  labels:
    cluster.x-k8s.io/v1beta1: "v1beta1"
spec:
  group: "hypershift.openshift.io"
  scope: "Namespaced"
  names:
    kind: "HostedControlPlane"
    singular: "hostedcontrolplane"
    plural: "hostedcontrolplanes"
    shortNames:
    - "hcp"
    - "hcps"
    categories:
    - "cluster-api"
  versions:
  - name: "v1beta1"
    served: true
    storage: true
    subresources:
      status: {}
    schema:
      openAPIV3Schema:
        type: "object"
        description: "The control plane of one HostedCluster, which its controller\
          \ writes."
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
              releaseImage:
                type: "string"
                description: "The release to run."
                maxLength: 255
              controlPlaneReleaseImage:
                type: "string"
                description: "A release for the control plane alone."
                maxLength: 255
              kubeconfig:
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
                description: "Where to write the admin kubeconfig."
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
                      agentNamespace:
                        type: "string"
                        description: "The namespace of the Agents."
                        maxLength: 63
                    required:
                    - "agentNamespace"
                    description: "Workers are hosts that have booted an agent."
                  aws:
                    type: "object"
                    properties:
                      region:
                        type: "string"
                        description: "The region."
                        maxLength: 255
                      rolesRef:
                        type: "object"
                        properties:
                          ingressARN:
                            type: "string"
                            description: "For the ingress operator."
                            maxLength: 2048
                          imageRegistryARN:
                            type: "string"
                            description: "For the image registry."
                            maxLength: 2048
                          storageARN:
                            type: "string"
                            description: "For the EBS driver."
                            maxLength: 2048
                          networkARN:
                            type: "string"
                            description: "For the cloud network controller."
                            maxLength: 2048
                          kubeCloudControllerARN:
                            type: "string"
                            description: "For the cloud controller manager."
                            maxLength: 2048
                          nodePoolManagementARN:
                            type: "string"
                            description: "For the Cluster API provider."
                            maxLength: 2048
                          controlPlaneOperatorARN:
                            type: "string"
                            description: "For the control-plane operator."
                            maxLength: 2048
                        required:
                        - "ingressARN"
                        - "imageRegistryARN"
                        - "storageARN"
                        - "networkARN"
                        - "kubeCloudControllerARN"
                        - "nodePoolManagementARN"
                        - "controlPlaneOperatorARN"
                        description: "The ARNs of the IAM roles that components assume."
                      cloudProviderConfig:
                        type: "object"
                        properties:
                          vpc:
                            type: "string"
                            description: "The VPC."
                            maxLength: 255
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
                          zone:
                            type: "string"
                            description: "The availability zone."
                            maxLength: 255
                        required:
                        - "vpc"
                        description: "Where the cloud controller manager works."
                      endpointAccess:
                        type: "string"
                        enum:
                        - "Private"
                        - "Public"
                        - "PublicAndPrivate"
                        description: "From where the control plane is reached."
                        default: "Public"
                      additionalAllowedPrincipals:
                        type: "array"
                        items:
                          type: "string"
                          maxLength: 255
                        description: "More ARNs that may connect to the private endpoint\
                          \ service."
                        maxItems: 25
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
                            overridePolicy:
                              type: "string"
                              description: "Whether a pool may give the key another\
                                \ value."
                              enum:
                              - "Allow"
                              - "Deny"
                          required:
                          - "key"
                          - "value"
                          description: "A tag of AWS resources."
                        description: "Tags of the cluster's AWS resources."
                        maxItems: 25
                      serviceEndpoints:
                        type: "array"
                        items:
                          type: "object"
                          properties:
                            name:
                              type: "string"
                              description: "The service, such as ec2."
                              maxLength: 255
                            url:
                              type: "string"
                              description: "Its URL."
                              pattern: "^https://"
                              maxLength: 2048
                          required:
                          - "name"
                          - "url"
                          description: "The endpoint of one AWS service."
                        description: "Replacements for AWS's own endpoints."
                        maxItems: 50
                      sharedVPC:
                        type: "object"
                        properties:
                          rolesRef:
                            type: "object"
                            properties:
                              ingressARN:
                                type: "string"
                                description: "For the ingress operator."
                                pattern: "^arn:aws(-cn|-us-gov)?:iam::\\d{12}:role/.*$"
                                maxLength: 2048
                              controlPlaneARN:
                                type: "string"
                                description: "For the control-plane operator."
                                pattern: "^arn:aws(-cn|-us-gov)?:iam::\\d{12}:role/.*$"
                                maxLength: 2048
                            required:
                            - "ingressARN"
                            - "controlPlaneARN"
                            description: "The ARNs of IAM roles in the owner's account."
                          localZoneID:
                            type: "string"
                            description: "The hosted zone of the cluster's internal\
                              \ names."
                            maxLength: 32
                        required:
                        - "rolesRef"
                        - "localZoneID"
                        description: "A VPC that another account owns."
                      multiArch:
                        type: "boolean"
                        description: "Whether pools may differ in CPU architecture."
                        default: false
                      terminationHandlerQueueURL:
                        type: "string"
                        description: "The SQS queue that announces interruptions of\
                          \ spot instances."
                        pattern: "^https://sqs\\.[a-z0-9-]+\\.amazonaws\\.com/\\d{12}/[\\\
                          w-]+(\\.fifo)?$"
                        maxLength: 512
                    required:
                    - "region"
                    - "rolesRef"
                    description: "Workers run in AWS."
                  azure:
                    type: "object"
                    properties:
                      cloud:
                        type: "string"
                        description: "The Azure environment."
                        default: "AzurePublicCloud"
                        enum:
                        - "AzurePublicCloud"
                        - "AzureUSGovernmentCloud"
                        - "AzureChinaCloud"
                        - "AzureGermanCloud"
                        - "AzureBleuCloud"
                        - "AzureStackCloud"
                      location:
                        type: "string"
                        description: "The region."
                        maxLength: 255
                        x-kubernetes-validations:
                        - rule: "self == oldSelf"
                          message: "location is immutable"
                      tenantID:
                        type: "string"
                        description: "The tenant."
                        maxLength: 255
                      subscriptionID:
                        type: "string"
                        description: "The subscription."
                        maxLength: 255
                        x-kubernetes-validations:
                        - rule: "self == oldSelf"
                          message: "subscriptionID is immutable"
                      resourceGroup:
                        type: "string"
                        description: "The group that gets the cluster's resources."
                        default: "default"
                        pattern: "^[\\w().-]{1,89}[\\w()-]$"
                        maxLength: 90
                        x-kubernetes-validations:
                        - rule: "self == oldSelf"
                          message: "resourceGroup is immutable"
                      vnetID:
                        type: "string"
                        description: "The virtual network."
                        maxLength: 255
                        x-kubernetes-validations:
                        - rule: "self == oldSelf"
                          message: "vnetID is immutable"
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
                        minLength: 1
                        maxLength: 355
                        description: "The subnet of the load balancers."
                      securityGroupID:
                        type: "string"
                        description: "The security group of that subnet."
                        maxLength: 255
                        x-kubernetes-validations:
                        - rule: "self == oldSelf"
                          message: "securityGroupID is immutable"
                      azureAuthenticationConfig:
                        type: "object"
                        properties:
                          azureAuthenticationConfigType:
                            type: "string"
                            enum:
                            - "ManagedIdentities"
                            - "WorkloadIdentities"
                            description: "The kind of identities."
                          managedIdentities:
                            type: "object"
                            properties:
                              controlPlane:
                                type: "object"
                                properties:
                                  managedIdentitiesKeyVault:
                                    type: "object"
                                    properties:
                                      name:
                                        type: "string"
                                        description: "Its name."
                                        maxLength: 255
                                      tenantID:
                                        type: "string"
                                        description: "Its tenant."
                                        maxLength: 255
                                    required:
                                    - "name"
                                    - "tenantID"
                                    description: "The vault with their credentials."
                                  cloudProvider:
                                    type: "object"
                                    properties:
                                      clientID:
                                        type: "string"
                                        pattern: "[0-9a-fA-F]{8}(-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}"
                                        minLength: 36
                                        maxLength: 36
                                        x-kubernetes-validations:
                                        - rule: "self.matches(r\"[0-9a-fA-F]{8}(-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}\"\
                                            )"
                                          message: "must be a UUID"
                                        description: "Its client ID."
                                      credentialsSecretName:
                                        type: "string"
                                        description: "The vault's secret with its\
                                          \ credentials."
                                        pattern: "^[a-zA-Z0-9-]+$"
                                        minLength: 1
                                        maxLength: 127
                                      objectEncoding:
                                        type: "string"
                                        description: "How that secret is encoded."
                                        enum:
                                        - "utf-8"
                                        - "hex"
                                        - "base64"
                                    required:
                                    - "credentialsSecretName"
                                    - "objectEncoding"
                                    description: "The managed identity of this component."
                                  nodePoolManagement:
                                    type: "object"
                                    properties:
                                      clientID:
                                        type: "string"
                                        pattern: "[0-9a-fA-F]{8}(-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}"
                                        minLength: 36
                                        maxLength: 36
                                        x-kubernetes-validations:
                                        - rule: "self.matches(r\"[0-9a-fA-F]{8}(-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}\"\
                                            )"
                                          message: "must be a UUID"
                                        description: "Its client ID."
                                      credentialsSecretName:
                                        type: "string"
                                        description: "The vault's secret with its\
                                          \ credentials."
                                        pattern: "^[a-zA-Z0-9-]+$"
                                        minLength: 1
                                        maxLength: 127
                                      objectEncoding:
                                        type: "string"
                                        description: "How that secret is encoded."
                                        enum:
                                        - "utf-8"
                                        - "hex"
                                        - "base64"
                                    required:
                                    - "credentialsSecretName"
                                    - "objectEncoding"
                                    description: "The managed identity of this component."
                                  controlPlaneOperator:
                                    type: "object"
                                    properties:
                                      clientID:
                                        type: "string"
                                        pattern: "[0-9a-fA-F]{8}(-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}"
                                        minLength: 36
                                        maxLength: 36
                                        x-kubernetes-validations:
                                        - rule: "self.matches(r\"[0-9a-fA-F]{8}(-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}\"\
                                            )"
                                          message: "must be a UUID"
                                        description: "Its client ID."
                                      credentialsSecretName:
                                        type: "string"
                                        description: "The vault's secret with its\
                                          \ credentials."
                                        pattern: "^[a-zA-Z0-9-]+$"
                                        minLength: 1
                                        maxLength: 127
                                      objectEncoding:
                                        type: "string"
                                        description: "How that secret is encoded."
                                        enum:
                                        - "utf-8"
                                        - "hex"
                                        - "base64"
                                    required:
                                    - "credentialsSecretName"
                                    - "objectEncoding"
                                    description: "The managed identity of this component."
                                  imageRegistry:
                                    type: "object"
                                    properties:
                                      clientID:
                                        type: "string"
                                        pattern: "[0-9a-fA-F]{8}(-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}"
                                        minLength: 36
                                        maxLength: 36
                                        x-kubernetes-validations:
                                        - rule: "self.matches(r\"[0-9a-fA-F]{8}(-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}\"\
                                            )"
                                          message: "must be a UUID"
                                        description: "Its client ID."
                                      credentialsSecretName:
                                        type: "string"
                                        description: "The vault's secret with its\
                                          \ credentials."
                                        pattern: "^[a-zA-Z0-9-]+$"
                                        minLength: 1
                                        maxLength: 127
                                      objectEncoding:
                                        type: "string"
                                        description: "How that secret is encoded."
                                        enum:
                                        - "utf-8"
                                        - "hex"
                                        - "base64"
                                    required:
                                    - "credentialsSecretName"
                                    - "objectEncoding"
                                    description: "The managed identity of this component."
                                  ingress:
                                    type: "object"
                                    properties:
                                      clientID:
                                        type: "string"
                                        pattern: "[0-9a-fA-F]{8}(-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}"
                                        minLength: 36
                                        maxLength: 36
                                        x-kubernetes-validations:
                                        - rule: "self.matches(r\"[0-9a-fA-F]{8}(-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}\"\
                                            )"
                                          message: "must be a UUID"
                                        description: "Its client ID."
                                      credentialsSecretName:
                                        type: "string"
                                        description: "The vault's secret with its\
                                          \ credentials."
                                        pattern: "^[a-zA-Z0-9-]+$"
                                        minLength: 1
                                        maxLength: 127
                                      objectEncoding:
                                        type: "string"
                                        description: "How that secret is encoded."
                                        enum:
                                        - "utf-8"
                                        - "hex"
                                        - "base64"
                                    required:
                                    - "credentialsSecretName"
                                    - "objectEncoding"
                                    description: "The managed identity of this component."
                                  network:
                                    type: "object"
                                    properties:
                                      clientID:
                                        type: "string"
                                        pattern: "[0-9a-fA-F]{8}(-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}"
                                        minLength: 36
                                        maxLength: 36
                                        x-kubernetes-validations:
                                        - rule: "self.matches(r\"[0-9a-fA-F]{8}(-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}\"\
                                            )"
                                          message: "must be a UUID"
                                        description: "Its client ID."
                                      credentialsSecretName:
                                        type: "string"
                                        description: "The vault's secret with its\
                                          \ credentials."
                                        pattern: "^[a-zA-Z0-9-]+$"
                                        minLength: 1
                                        maxLength: 127
                                      objectEncoding:
                                        type: "string"
                                        description: "How that secret is encoded."
                                        enum:
                                        - "utf-8"
                                        - "hex"
                                        - "base64"
                                    required:
                                    - "credentialsSecretName"
                                    - "objectEncoding"
                                    description: "The managed identity of this component."
                                  disk:
                                    type: "object"
                                    properties:
                                      clientID:
                                        type: "string"
                                        pattern: "[0-9a-fA-F]{8}(-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}"
                                        minLength: 36
                                        maxLength: 36
                                        x-kubernetes-validations:
                                        - rule: "self.matches(r\"[0-9a-fA-F]{8}(-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}\"\
                                            )"
                                          message: "must be a UUID"
                                        description: "Its client ID."
                                      credentialsSecretName:
                                        type: "string"
                                        description: "The vault's secret with its\
                                          \ credentials."
                                        pattern: "^[a-zA-Z0-9-]+$"
                                        minLength: 1
                                        maxLength: 127
                                      objectEncoding:
                                        type: "string"
                                        description: "How that secret is encoded."
                                        enum:
                                        - "utf-8"
                                        - "hex"
                                        - "base64"
                                    required:
                                    - "credentialsSecretName"
                                    - "objectEncoding"
                                    description: "The managed identity of this component."
                                  file:
                                    type: "object"
                                    properties:
                                      clientID:
                                        type: "string"
                                        pattern: "[0-9a-fA-F]{8}(-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}"
                                        minLength: 36
                                        maxLength: 36
                                        x-kubernetes-validations:
                                        - rule: "self.matches(r\"[0-9a-fA-F]{8}(-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}\"\
                                            )"
                                          message: "must be a UUID"
                                        description: "Its client ID."
                                      credentialsSecretName:
                                        type: "string"
                                        description: "The vault's secret with its\
                                          \ credentials."
                                        pattern: "^[a-zA-Z0-9-]+$"
                                        minLength: 1
                                        maxLength: 127
                                      objectEncoding:
                                        type: "string"
                                        description: "How that secret is encoded."
                                        enum:
                                        - "utf-8"
                                        - "hex"
                                        - "base64"
                                    required:
                                    - "credentialsSecretName"
                                    - "objectEncoding"
                                    description: "The managed identity of this component."
                                required:
                                - "managedIdentitiesKeyVault"
                                - "cloudProvider"
                                - "nodePoolManagement"
                                - "controlPlaneOperator"
                                - "ingress"
                                - "network"
                                - "disk"
                                - "file"
                                description: "The identities of the control plane's\
                                  \ components."
                              dataPlane:
                                type: "object"
                                properties:
                                  imageRegistryMSIClientID:
                                    type: "string"
                                    description: "For the image registry."
                                    maxLength: 255
                                  diskMSIClientID:
                                    type: "string"
                                    description: "For the disk driver."
                                    maxLength: 255
                                  fileMSIClientID:
                                    type: "string"
                                    description: "For the file driver."
                                    maxLength: 255
                                required:
                                - "imageRegistryMSIClientID"
                                - "diskMSIClientID"
                                - "fileMSIClientID"
                                description: "The client IDs of components that run\
                                  \ on workers."
                            required:
                            - "controlPlane"
                            - "dataPlane"
                            description: "Identities whose credentials are in a key\
                              \ vault."
                          workloadIdentities:
                            type: "object"
                            properties:
                              cloudProvider:
                                type: "object"
                                properties:
                                  clientID:
                                    type: "string"
                                    pattern: "[0-9a-fA-F]{8}(-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}"
                                    minLength: 36
                                    maxLength: 36
                                    x-kubernetes-validations:
                                    - rule: "self.matches(r\"[0-9a-fA-F]{8}(-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}\"\
                                        )"
                                      message: "must be a UUID"
                                    description: "Its client ID."
                                required:
                                - "clientID"
                                description: "The workload identity of this component."
                              nodePoolManagement:
                                type: "object"
                                properties:
                                  clientID:
                                    type: "string"
                                    pattern: "[0-9a-fA-F]{8}(-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}"
                                    minLength: 36
                                    maxLength: 36
                                    x-kubernetes-validations:
                                    - rule: "self.matches(r\"[0-9a-fA-F]{8}(-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}\"\
                                        )"
                                      message: "must be a UUID"
                                    description: "Its client ID."
                                required:
                                - "clientID"
                                description: "The workload identity of this component."
                              controlPlaneOperator:
                                type: "object"
                                properties:
                                  clientID:
                                    type: "string"
                                    pattern: "[0-9a-fA-F]{8}(-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}"
                                    minLength: 36
                                    maxLength: 36
                                    x-kubernetes-validations:
                                    - rule: "self.matches(r\"[0-9a-fA-F]{8}(-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}\"\
                                        )"
                                      message: "must be a UUID"
                                    description: "Its client ID."
                                required:
                                - "clientID"
                                description: "The workload identity of this component."
                              imageRegistry:
                                type: "object"
                                properties:
                                  clientID:
                                    type: "string"
                                    pattern: "[0-9a-fA-F]{8}(-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}"
                                    minLength: 36
                                    maxLength: 36
                                    x-kubernetes-validations:
                                    - rule: "self.matches(r\"[0-9a-fA-F]{8}(-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}\"\
                                        )"
                                      message: "must be a UUID"
                                    description: "Its client ID."
                                required:
                                - "clientID"
                                description: "The workload identity of this component."
                              ingress:
                                type: "object"
                                properties:
                                  clientID:
                                    type: "string"
                                    pattern: "[0-9a-fA-F]{8}(-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}"
                                    minLength: 36
                                    maxLength: 36
                                    x-kubernetes-validations:
                                    - rule: "self.matches(r\"[0-9a-fA-F]{8}(-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}\"\
                                        )"
                                      message: "must be a UUID"
                                    description: "Its client ID."
                                required:
                                - "clientID"
                                description: "The workload identity of this component."
                              network:
                                type: "object"
                                properties:
                                  clientID:
                                    type: "string"
                                    pattern: "[0-9a-fA-F]{8}(-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}"
                                    minLength: 36
                                    maxLength: 36
                                    x-kubernetes-validations:
                                    - rule: "self.matches(r\"[0-9a-fA-F]{8}(-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}\"\
                                        )"
                                      message: "must be a UUID"
                                    description: "Its client ID."
                                required:
                                - "clientID"
                                description: "The workload identity of this component."
                              disk:
                                type: "object"
                                properties:
                                  clientID:
                                    type: "string"
                                    pattern: "[0-9a-fA-F]{8}(-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}"
                                    minLength: 36
                                    maxLength: 36
                                    x-kubernetes-validations:
                                    - rule: "self.matches(r\"[0-9a-fA-F]{8}(-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}\"\
                                        )"
                                      message: "must be a UUID"
                                    description: "Its client ID."
                                required:
                                - "clientID"
                                description: "The workload identity of this component."
                              file:
                                type: "object"
                                properties:
                                  clientID:
                                    type: "string"
                                    pattern: "[0-9a-fA-F]{8}(-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}"
                                    minLength: 36
                                    maxLength: 36
                                    x-kubernetes-validations:
                                    - rule: "self.matches(r\"[0-9a-fA-F]{8}(-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}\"\
                                        )"
                                      message: "must be a UUID"
                                    description: "Its client ID."
                                required:
                                - "clientID"
                                description: "The workload identity of this component."
                            required:
                            - "cloudProvider"
                            - "nodePoolManagement"
                            - "imageRegistry"
                            - "ingress"
                            - "network"
                            - "disk"
                            - "file"
                            description: "Identities that trust the cluster's service-account\
                              \ tokens."
                        required:
                        - "azureAuthenticationConfigType"
                        x-kubernetes-validations:
                        - rule: "!has(self.managedIdentities) || (has(self.azureAuthenticationConfigType)\
                            \ && self.azureAuthenticationConfigType == 'ManagedIdentities')"
                          message: "managedIdentities needs azureAuthenticationConfigType:\
                            \ ManagedIdentities"
                        - rule: "has(self.managedIdentities) || !(has(self.azureAuthenticationConfigType)\
                            \ && self.azureAuthenticationConfigType == 'ManagedIdentities')"
                          message: "azureAuthenticationConfigType: ManagedIdentities\
                            \ needs managedIdentities"
                        - rule: "!has(self.workloadIdentities) || (has(self.azureAuthenticationConfigType)\
                            \ && self.azureAuthenticationConfigType == 'WorkloadIdentities')"
                          message: "workloadIdentities needs azureAuthenticationConfigType:\
                            \ WorkloadIdentities"
                        - rule: "has(self.workloadIdentities) || !(has(self.azureAuthenticationConfigType)\
                            \ && self.azureAuthenticationConfigType == 'WorkloadIdentities')"
                          message: "azureAuthenticationConfigType: WorkloadIdentities\
                            \ needs workloadIdentities"
                        description: "How components sign in to Azure."
                      topology:
                        type: "string"
                        description: "From where the control plane is reached."
                        enum:
                        - "Public"
                        - "PublicAndPrivate"
                        - "Private"
                      private:
                        type: "object"
                        properties:
                          type:
                            type: "string"
                            description: "The mechanism."
                            enum:
                            - "PrivateLink"
                            - "Swift"
                          privateLink:
                            type: "object"
                            properties:
                              natSubnetID:
                                type: "string"
                                description: "The subnet of its NAT addresses."
                                minLength: 1
                                maxLength: 355
                                x-kubernetes-validations:
                                - rule: "self == oldSelf"
                                  message: "natSubnetID is immutable"
                                - rule: "self.matches(r\"^/subscriptions/[^/]+/resourceGroups/[^/]+/providers/Microsoft\\\
                                    .Network/virtualNetworks/[^/]+/subnets/[^/]+$\"\
                                    )"
                                  message: "must be the full ID of a subnet"
                              additionalAllowedSubscriptions:
                                type: "array"
                                items:
                                  type: "string"
                                  minLength: 36
                                  maxLength: 36
                                  x-kubernetes-validations:
                                  - rule: "self.matches(r\"[0-9a-fA-F]{8}(-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}\"\
                                      )"
                                    message: "must be a UUID"
                                description: "More subscriptions that may connect."
                                minItems: 1
                                maxItems: 50
                                x-kubernetes-list-type: "set"
                            description: "Settings of the Private Link service."
                            minProperties: 1
                          swift:
                            type: "object"
                            properties:
                              podNetworkInstance:
                                type: "string"
                                description: "The PodNetworkInstance that router pods\
                                  \ join."
                                minLength: 1
                                maxLength: 63
                                x-kubernetes-validations:
                                - rule: "self.matches(r\"^[a-z0-9]([-a-z0-9]*[a-z0-9])?$\"\
                                    )"
                                  message: "must be a DNS label"
                            required:
                            - "podNetworkInstance"
                            description: "Settings of Swift pod networking."
                            x-kubernetes-validations:
                            - rule: "oldSelf.podNetworkInstance == self.podNetworkInstance"
                              message: "podNetworkInstance is immutable"
                        required:
                        - "type"
                        x-kubernetes-validations:
                        - rule: "!has(self.privateLink) || (has(self.type) && self.type\
                            \ == 'PrivateLink')"
                          message: "privateLink needs type: PrivateLink"
                        - rule: "has(self.privateLink) || !(has(self.type) && self.type\
                            \ == 'PrivateLink')"
                          message: "type: PrivateLink needs privateLink"
                        - rule: "!has(self.swift) || (has(self.type) && self.type\
                            \ == 'Swift')"
                          message: "swift needs type: Swift"
                        - rule: "has(self.swift) || !(has(self.type) && self.type\
                            \ == 'Swift')"
                          message: "type: Swift needs swift"
                        - rule: "oldSelf.type == self.type"
                          message: "type is immutable"
                        description: "How the control plane is reached privately."
                      containerRegistry:
                        type: "object"
                        properties:
                          credentials:
                            type: "object"
                            properties:
                              type:
                                type: "string"
                                description: "The kind of credentials."
                                enum:
                                - "ManagedIdentity"
                              managedIdentity:
                                type: "object"
                                properties:
                                  resourceID:
                                    type: "string"
                                    description: "Its full ID."
                                    minLength: 131
                                    maxLength: 345
                                    x-kubernetes-validations:
                                    - rule: "self.matches(r\"(?i)^/subscriptions/[^/]+/resourceGroups/[^/]+/providers/Microsoft\\\
                                        .ManagedIdentity/userAssignedIdentities/[^/]+$\"\
                                        )"
                                      message: "must be the full ID of a user-assigned\
                                        \ identity"
                                required:
                                - "resourceID"
                                description: "A user-assigned identity of the workers."
                            required:
                            - "type"
                            x-kubernetes-validations:
                            - rule: "!has(self.managedIdentity) || (has(self.type)\
                                \ && self.type == 'ManagedIdentity')"
                              message: "managedIdentity needs type: ManagedIdentity"
                            - rule: "has(self.managedIdentity) || !(has(self.type)\
                                \ && self.type == 'ManagedIdentity')"
                              message: "type: ManagedIdentity needs managedIdentity"
                            description: "Whom workers pull as."
                        required:
                        - "credentials"
                        description: "How workers pull from Azure Container Registry."
                    required:
                    - "location"
                    - "tenantID"
                    - "subscriptionID"
                    - "resourceGroup"
                    - "vnetID"
                    - "subnetID"
                    - "securityGroupID"
                    - "azureAuthenticationConfig"
                    x-kubernetes-validations:
                    - rule: "has(self.topology) || !has(oldSelf.topology)"
                      message: "topology cannot be removed"
                    - rule: "has(self.private) == (self.?topology.orValue('Public')\
                        \ != 'Public')"
                      message: "private is required with topology Private or PublicAndPrivate,\
                        \ and refused otherwise"
                    - rule: "has(oldSelf.private) == has(self.private)"
                      message: "a cluster cannot change between public and private"
                    - rule: "!self.?private.privateLink.hasValue() || !has(self.azureAuthenticationConfig.workloadIdentities)\
                        \ || has(self.azureAuthenticationConfig.workloadIdentities.controlPlaneOperator)"
                      message: "PrivateLink needs workloadIdentities.controlPlaneOperator"
                    description: "Workers run in Azure."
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
                      baseDomainPassthrough:
                        type: "boolean"
                        description: "Whether the guest's ingress is a subdomain of\
                          \ the hosting cluster's."
                        x-kubernetes-validations:
                        - rule: "self == oldSelf"
                          message: "baseDomainPassthrough is immutable"
                      generateID:
                        type: "string"
                        description: "Keeps the names of the cluster's resources apart\
                          \ from others'."
                        maxLength: 11
                        x-kubernetes-validations:
                        - rule: "self == oldSelf"
                          message: "generateID is immutable"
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
                      storageDriver:
                        type: "object"
                        properties:
                          type:
                            type: "string"
                            description: "None, the default class, or those that you\
                              \ list."
                            default: "Default"
                            enum:
                            - "None"
                            - "Default"
                            - "Manual"
                            x-kubernetes-validations:
                            - rule: "self == oldSelf"
                              message: "type is immutable"
                          manual:
                            type: "object"
                            properties:
                              storageClassMapping:
                                type: "array"
                                items:
                                  type: "object"
                                  properties:
                                    infraStorageClassName:
                                      type: "string"
                                      description: "Its name in the hosting cluster."
                                      maxLength: 255
                                    guestStorageClassName:
                                      type: "string"
                                      description: "Its name in the guest."
                                      maxLength: 255
                                    group:
                                      type: "string"
                                      description: "Pairs it with the snapshot classes\
                                        \ of the same group."
                                      maxLength: 255
                                  required:
                                  - "infraStorageClassName"
                                  - "guestStorageClassName"
                                  description: "Offers one storage class to the guest."
                                description: "Storage classes."
                                maxItems: 50
                                x-kubernetes-validations:
                                - rule: "self == oldSelf"
                                  message: "storageClassMapping is immutable"
                              volumeSnapshotClassMapping:
                                type: "array"
                                items:
                                  type: "object"
                                  properties:
                                    infraVolumeSnapshotClassName:
                                      type: "string"
                                      description: "Its name in the hosting cluster."
                                      maxLength: 255
                                    guestVolumeSnapshotClassName:
                                      type: "string"
                                      description: "Its name in the guest."
                                      maxLength: 255
                                    group:
                                      type: "string"
                                      description: "Pairs it with the storage classes\
                                        \ of the same group."
                                      maxLength: 255
                                  required:
                                  - "infraVolumeSnapshotClassName"
                                  - "guestVolumeSnapshotClassName"
                                  description: "Offers one snapshot class to the guest."
                                description: "Snapshot classes."
                                maxItems: 50
                                x-kubernetes-validations:
                                - rule: "self == oldSelf"
                                  message: "volumeSnapshotClassMapping is immutable"
                            description: "The classes of type Manual."
                            x-kubernetes-validations:
                            - rule: "self == oldSelf"
                              message: "manual is immutable"
                        description: "Which of the hosting cluster's storage the guest\
                          \ can use."
                        x-kubernetes-validations:
                        - rule: "self == oldSelf"
                          message: "storageDriver is immutable"
                    x-kubernetes-validations:
                    - rule: "has(self.generateID) || !has(oldSelf.generateID)"
                      message: "generateID cannot be removed"
                    description: "Workers are KubeVirt virtual machines."
                  powervs:
                    type: "object"
                    properties:
                      accountID:
                        type: "string"
                        description: "The IBM Cloud account."
                        maxLength: 255
                      cisInstanceCRN:
                        type: "string"
                        description: "The Internet Services instance with the cluster's\
                          \ DNS."
                        pattern: "^crn:"
                        maxLength: 255
                      resourceGroup:
                        type: "string"
                        description: "The group that gets the cluster's resources."
                        maxLength: 255
                      region:
                        type: "string"
                        description: "The region."
                        maxLength: 255
                      zone:
                        type: "string"
                        description: "The zone."
                        maxLength: 255
                      serviceInstanceID:
                        type: "string"
                        description: "The workspace of the machines."
                        maxLength: 255
                      subnet:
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
                        description: "Their subnet."
                      vpc:
                        type: "object"
                        properties:
                          name:
                            type: "string"
                            description: "Its name."
                            maxLength: 255
                          region:
                            type: "string"
                            description: "Its region."
                            maxLength: 255
                          zone:
                            type: "string"
                            description: "The zone to use."
                            maxLength: 255
                          subnet:
                            type: "string"
                            description: "The subnet to use."
                            maxLength: 255
                        required:
                        - "name"
                        - "region"
                        description: "The VPC of the load balancers."
                      kubeCloudControllerCreds:
                        type: "object"
                        properties:
                          name:
                            type: "string"
                            description: "The name of the object."
                            default: ""
                        description: "The Secret of the cloud controller manager."
                        x-kubernetes-map-type: "atomic"
                      nodePoolManagementCreds:
                        type: "object"
                        properties:
                          name:
                            type: "string"
                            description: "The name of the object."
                            default: ""
                        description: "The Secret of the Cluster API provider."
                        x-kubernetes-map-type: "atomic"
                      ingressOperatorCloudCreds:
                        type: "object"
                        properties:
                          name:
                            type: "string"
                            description: "The name of the object."
                            default: ""
                        description: "The Secret of the ingress operator."
                        x-kubernetes-map-type: "atomic"
                      storageOperatorCloudCreds:
                        type: "object"
                        properties:
                          name:
                            type: "string"
                            description: "The name of the object."
                            default: ""
                        description: "The Secret of the storage operator."
                        x-kubernetes-map-type: "atomic"
                      imageRegistryOperatorCloudCreds:
                        type: "object"
                        properties:
                          name:
                            type: "string"
                            description: "The name of the object."
                            default: ""
                        description: "The Secret of the image registry operator."
                        x-kubernetes-map-type: "atomic"
                    required:
                    - "accountID"
                    - "cisInstanceCRN"
                    - "resourceGroup"
                    - "region"
                    - "zone"
                    - "serviceInstanceID"
                    - "subnet"
                    - "vpc"
                    - "kubeCloudControllerCreds"
                    - "nodePoolManagementCreds"
                    - "ingressOperatorCloudCreds"
                    - "storageOperatorCloudCreds"
                    - "imageRegistryOperatorCloudCreds"
                    description: "Workers run on IBM Power Virtual Server."
                required:
                - "type"
                description: "The infrastructure that workers run on."
              pullSecret:
                type: "object"
                properties:
                  name:
                    type: "string"
                    description: "The name of the object."
                    default: ""
                description: "A Secret whose entry '.dockerconfigjson' holds registry\
                  \ credentials."
                x-kubernetes-map-type: "atomic"
              services:
                type: "array"
                items:
                  type: "object"
                  properties:
                    service:
                      type: "string"
                      enum:
                      - "APIServer"
                      - "Ignition"
                      - "Konnectivity"
                      - "OAuthServer"
                      - "OIDC"
                      - "OVNSbDb"
                      description: "The service."
                    servicePublishingStrategy:
                      type: "object"
                      properties:
                        type:
                          type: "string"
                          enum:
                          - "LoadBalancer"
                          - "NodePort"
                          - "None"
                          - "Route"
                          - "S3"
                          description: "The way of publishing."
                        nodePort:
                          type: "object"
                          properties:
                            address:
                              type: "string"
                              description: "The DNS name or IP address that clients\
                                \ connect to."
                              minLength: 1
                              maxLength: 253
                              x-kubernetes-validations:
                              - rule: "self.matches(r\"^(([a-zA-Z0-9][a-zA-Z0-9-]*\\\
                                  .)+[a-zA-Z]{2,}|localhost|(\\d{1,3}\\.){3}\\d{1,3}|(([0-9a-fA-F]{1,4}:){7}([0-9a-fA-F]{1,4}|:)|([0-9a-fA-F]{1,4}:){1,6}(:|(:[0-9a-fA-F]{1,4}))|([0-9a-fA-F]{1,4}:){1,5}(:[0-9a-fA-F]{1,4}){2}|([0-9a-fA-F]{1,4}:){1,4}(:[0-9a-fA-F]{1,4}){3}|([0-9a-fA-F]{1,4}:){1,3}(:[0-9a-fA-F]{1,4}){4}|([0-9a-fA-F]{1,4}:){1,2}(:[0-9a-fA-F]{1,4}){5}|([0-9a-fA-F]{1,4}:)(:[0-9a-fA-F]{1,4}){6}|:(:|(:[0-9a-fA-F]{1,4}){1,7})))$\"\
                                  )"
                                message: "must be a full DNS name, localhost or an\
                                  \ IP address"
                            port:
                              type: "integer"
                              format: "int32"
                              description: "The port; a free one when unset."
                          required:
                          - "address"
                          description: "An address and port of the management cluster."
                        loadBalancer:
                          type: "object"
                          properties:
                            hostname:
                              type: "string"
                              description: "The DNS name that clients connect to."
                              minLength: 1
                              maxLength: 253
                              x-kubernetes-validations:
                              - rule: "self.matches(r\"^([a-zA-Z0-9-]+\\.)+[a-zA-Z]{2,}$\"\
                                  )"
                                message: "must be a full DNS name, such as api.example.com"
                          description: "Settings of type LoadBalancer."
                        route:
                          type: "object"
                          properties:
                            hostname:
                              type: "string"
                              description: "The DNS name that clients connect to."
                              minLength: 1
                              maxLength: 253
                              x-kubernetes-validations:
                              - rule: "self.matches(r\"^([a-zA-Z0-9-]+\\.)+[a-zA-Z]{2,}$\"\
                                  )"
                                message: "must be a full DNS name, such as api.example.com"
                          description: "Settings of type Route."
                      required:
                      - "type"
                      x-kubernetes-validations:
                      - rule: "!has(self.nodePort) || (has(self.type) && self.type\
                          \ == 'NodePort')"
                        message: "nodePort needs type: NodePort"
                      - rule: "has(self.nodePort) || !(has(self.type) && self.type\
                          \ == 'NodePort')"
                        message: "type: NodePort needs nodePort"
                      - rule: "!has(self.loadBalancer) || (has(self.type) && self.type\
                          \ == 'LoadBalancer')"
                        message: "loadBalancer needs type: LoadBalancer"
                      - rule: "!has(self.route) || (has(self.type) && self.type ==\
                          \ 'Route')"
                        message: "route needs type: Route"
                      description: "A way of publishing, with its settings."
                  required:
                  - "service"
                  - "servicePublishingStrategy"
                  description: "How one service of a control plane is reached from\
                    \ outside."
                description: "How each service of the control plane is published."
                maxItems: 6
              networking:
                type: "object"
                properties:
                  machineNetwork:
                    type: "array"
                    items:
                      type: "object"
                      properties:
                        cidr:
                          type: "string"
                          maxLength: 43
                          x-kubernetes-validations:
                          - rule: "self.matches(r\"^((\\d{1,3}\\.){3}\\d{1,3}/\\d{1,2}|([0-9a-fA-F]{0,4}:){2,7}[0-9a-fA-F]{0,4}/\\\
                              d{1,3})$\")"
                            message: "must be a range such as 10.0.0.0/16 or fd00::/48"
                          description: "An IPv4 or IPv6 range in CIDR notation."
                      required:
                      - "cidr"
                      description: "A range of addresses."
                    description: "The ranges of the workers, one per IP family."
                    minItems: 1
                    maxItems: 2
                    x-kubernetes-validations:
                    - rule: "self == oldSelf"
                      message: "machineNetwork is immutable"
                  clusterNetwork:
                    type: "array"
                    items:
                      type: "object"
                      properties:
                        cidr:
                          type: "string"
                          maxLength: 43
                          x-kubernetes-validations:
                          - rule: "self.matches(r\"^((\\d{1,3}\\.){3}\\d{1,3}/\\d{1,2}|([0-9a-fA-F]{0,4}:){2,7}[0-9a-fA-F]{0,4}/\\\
                              d{1,3})$\")"
                            message: "must be a range such as 10.0.0.0/16 or fd00::/48"
                          description: "An IPv4 or IPv6 range in CIDR notation."
                        hostPrefix:
                          type: "integer"
                          format: "int32"
                          description: "The prefix length of each node's share."
                      required:
                      - "cidr"
                      description: "A range of pod addresses."
                    description: "The ranges of the pods, one per IP family."
                    default:
                    - cidr: "10.132.0.0/14"
                    minItems: 1
                    maxItems: 2
                    x-kubernetes-validations:
                    - rule: "self == oldSelf"
                      message: "clusterNetwork is immutable"
                  serviceNetwork:
                    type: "array"
                    items:
                      type: "object"
                      properties:
                        cidr:
                          type: "string"
                          maxLength: 43
                          x-kubernetes-validations:
                          - rule: "self.matches(r\"^((\\d{1,3}\\.){3}\\d{1,3}/\\d{1,2}|([0-9a-fA-F]{0,4}:){2,7}[0-9a-fA-F]{0,4}/\\\
                              d{1,3})$\")"
                            message: "must be a range such as 10.0.0.0/16 or fd00::/48"
                          description: "An IPv4 or IPv6 range in CIDR notation."
                      required:
                      - "cidr"
                      description: "A range of addresses."
                    description: "The ranges of the Services, one per IP family; the\
                      \ first is primary."
                    default:
                    - cidr: "172.31.0.0/16"
                    minItems: 1
                    maxItems: 2
                    x-kubernetes-validations:
                    - rule: "self == oldSelf"
                      message: "serviceNetwork is immutable"
                  networkType:
                    type: "string"
                    enum:
                    - "Calico"
                    - "OVNKubernetes"
                    - "OpenShiftSDN"
                    - "Other"
                    description: "The network plugin. Other leaves it to you."
                    default: "OVNKubernetes"
                  apiServer:
                    type: "object"
                    properties:
                      advertiseAddress:
                        type: "string"
                        description: "The address under which pods reach the API server."
                        maxLength: 255
                        x-kubernetes-validations:
                        - rule: "self == oldSelf"
                          message: "advertiseAddress is immutable"
                      port:
                        type: "integer"
                        format: "int32"
                        description: "The port under which pods reach the API server."
                        x-kubernetes-validations:
                        - rule: "self == oldSelf"
                          message: "port is immutable"
                      allowedCIDRBlocks:
                        type: "array"
                        items:
                          type: "string"
                          maxLength: 43
                          x-kubernetes-validations:
                          - rule: "self.matches(r\"^((\\d{1,3}\\.){3}\\d{1,3}/\\d{1,2}|([0-9a-fA-F]{0,4}:){2,7}[0-9a-fA-F]{0,4}/\\\
                              d{1,3})$\")"
                            message: "must be a range such as 10.0.0.0/16 or fd00::/48"
                        description: "The only ranges that may connect."
                        maxItems: 500
                        x-kubernetes-list-type: "set"
                    description: "How the API server is reached."
                  allocateNodeCIDRs:
                    type: "string"
                    enum:
                    - "Disabled"
                    - "Enabled"
                    description: "Whether the controller manager gives each node a\
                      \ part of clusterNetwork."
                    x-kubernetes-validations:
                    - rule: "self == oldSelf"
                      message: "allocateNodeCIDRs is immutable"
                description: "A guest's address ranges, which are fixed for its life."
                x-kubernetes-validations:
                - rule: "self.clusterNetwork.all(pods, self.serviceNetwork.all(services,\
                    \ pods.cidr != services.cidr))"
                  message: "clusterNetwork and serviceNetwork cannot share a range"
                - rule: "!has(self.machineNetwork) || self.machineNetwork.all(machines,\
                    \ self.clusterNetwork.all(pods, pods.cidr != machines.cidr) &&\
                    \ self.serviceNetwork.all(services, services.cidr != machines.cidr))"
                  message: "machineNetwork cannot share a range with clusterNetwork\
                    \ or serviceNetwork"
                - rule: "self.?allocateNodeCIDRs.orValue('') != 'Enabled' || self.networkType\
                    \ == 'Other'"
                  message: "allocateNodeCIDRs: Enabled needs networkType: Other"
              etcd:
                type: "object"
                properties:
                  managementType:
                    type: "string"
                    enum:
                    - "Managed"
                    - "Unmanaged"
                    description: "Managed runs an etcd for this cluster; Unmanaged\
                      \ uses yours."
                    x-kubernetes-validations:
                    - rule: "self == oldSelf"
                      message: "managementType is immutable"
                  managed:
                    type: "object"
                    properties:
                      storage:
                        type: "object"
                        properties:
                          type:
                            type: "string"
                            description: "The kind of storage."
                            enum:
                            - "PersistentVolume"
                          persistentVolume:
                            type: "object"
                            properties:
                              storageClassName:
                                type: "string"
                                description: "The storage class; by default the management\
                                  \ cluster's."
                                maxLength: 255
                                x-kubernetes-validations:
                                - rule: "self == oldSelf"
                                  message: "storageClassName is immutable"
                              size:
                                x-kubernetes-int-or-string: true
                                anyOf:
                                - type: "integer"
                                - type: "string"
                                pattern: "^[+-]?(\\d+\\.?\\d*|\\.\\d+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?(\\\
                                  d+\\.?\\d*|\\.\\d+))?$"
                                description: "The size of the volume."
                                default: "8Gi"
                                x-kubernetes-validations:
                                - rule: "self == oldSelf"
                                  message: "size is immutable"
                            description: "The volume of each member."
                          restoreSnapshotURL:
                            type: "array"
                            items:
                              type: "string"
                              maxLength: 1024
                            description: "A snapshot to start from."
                            maxItems: 1
                            x-kubernetes-list-type: "set"
                            x-kubernetes-validations:
                            - rule: "self == oldSelf"
                              message: "restoreSnapshotURL is immutable"
                            - rule: "self.all(u, u.startsWith('https://') || u.startsWith('s3://'))"
                              message: "must be an https:// or s3:// URL"
                        required:
                        - "type"
                        description: "Where the members keep their data."
                        x-kubernetes-validations:
                        - rule: "has(oldSelf.restoreSnapshotURL) == has(self.restoreSnapshotURL)"
                          message: "restoreSnapshotURL cannot be added or removed\
                            \ later"
                    required:
                    - "storage"
                    description: "An etcd that is run for the cluster."
                  unmanaged:
                    type: "object"
                    properties:
                      endpoint:
                        type: "string"
                        description: "Its client URL, such as https://etcd.example:2379,\
                          \ or several with commas between."
                        pattern: "^https://"
                        maxLength: 255
                      tls:
                        type: "object"
                        properties:
                          clientSecret:
                            type: "object"
                            properties:
                              name:
                                type: "string"
                                description: "The name of the object."
                                default: ""
                            description: "A Secret with the entries 'etcd-client-ca.crt',\
                              \ 'etcd-client.crt' and 'etcd-client.key'."
                            x-kubernetes-map-type: "atomic"
                        required:
                        - "clientSecret"
                        description: "How the API server and etcd know each other."
                    required:
                    - "endpoint"
                    - "tls"
                    description: "An etcd that you run."
                required:
                - "managementType"
                x-kubernetes-validations:
                - rule: "!has(self.managed) || (has(self.managementType) && self.managementType\
                    \ == 'Managed')"
                  message: "managed needs managementType: Managed"
                - rule: "has(self.managed) || !(has(self.managementType) && self.managementType\
                    \ == 'Managed')"
                  message: "managementType: Managed needs managed"
                - rule: "!has(self.unmanaged) || (has(self.managementType) && self.managementType\
                    \ == 'Unmanaged')"
                  message: "unmanaged needs managementType: Unmanaged"
                - rule: "has(self.unmanaged) || !(has(self.managementType) && self.managementType\
                    \ == 'Unmanaged')"
                  message: "managementType: Unmanaged needs unmanaged"
                description: "Where the cluster's data is stored."
              controllerAvailabilityPolicy:
                type: "string"
                enum:
                - "HighlyAvailable"
                - "SingleReplica"
                description: "Whether control-plane components are replicated."
                default: "HighlyAvailable"
                x-kubernetes-validations:
                - rule: "self == oldSelf"
                  message: "controllerAvailabilityPolicy is immutable"
              infrastructureAvailabilityPolicy:
                type: "string"
                enum:
                - "HighlyAvailable"
                - "SingleReplica"
                description: "Whether add-ons in the guest are replicated."
                default: "SingleReplica"
              issuerURL:
                type: "string"
                description: "The issuer of service-account tokens."
                maxLength: 255
              serviceAccountSigningKey:
                type: "object"
                properties:
                  name:
                    type: "string"
                    description: "The name of the object."
                    default: ""
                description: "A Secret whose entry 'key' signs service-account tokens,\
                  \ and whose optional 'old-key.pub' still verifies them."
                x-kubernetes-map-type: "atomic"
              secretEncryption:
                type: "object"
                properties:
                  type:
                    type: "string"
                    enum:
                    - "aescbc"
                    - "kms"
                    description: "The kind of encryption."
                  aescbc:
                    type: "object"
                    properties:
                      activeKey:
                        type: "object"
                        properties:
                          name:
                            type: "string"
                            description: "The name of the object."
                            default: ""
                        description: "A Secret whose entry 'key' encrypts new data:\
                          \ 16, 24 or 32 bytes."
                        x-kubernetes-map-type: "atomic"
                      backupKey:
                        type: "object"
                        properties:
                          name:
                            type: "string"
                            description: "The name of the object."
                            default: ""
                        description: "A Secret whose entry 'key' only decrypts."
                        x-kubernetes-map-type: "atomic"
                    required:
                    - "activeKey"
                    description: "AES-CBC keys that you hold, for type aescbc."
                  kms:
                    type: "object"
                    properties:
                      provider:
                        type: "string"
                        enum:
                        - "AWS"
                        - "Azure"
                        - "IBMCloud"
                        description: "Whose service it is."
                      aws:
                        type: "object"
                        properties:
                          region:
                            type: "string"
                            description: "The region of the keys."
                            maxLength: 255
                          activeKey:
                            type: "object"
                            properties:
                              arn:
                                type: "string"
                                description: "The ARN of the key."
                                minLength: 1
                                maxLength: 2048
                                x-kubernetes-validations:
                                - rule: "self.matches(r\"^arn:\")"
                                  message: "must be an ARN"
                            required:
                            - "arn"
                            description: "The key that encrypts new data."
                          backupKey:
                            type: "object"
                            properties:
                              arn:
                                type: "string"
                                description: "The ARN of the key."
                                minLength: 1
                                maxLength: 2048
                                x-kubernetes-validations:
                                - rule: "self.matches(r\"^arn:\")"
                                  message: "must be an ARN"
                            required:
                            - "arn"
                            description: "A key that only decrypts."
                          auth:
                            type: "object"
                            properties:
                              awsKms:
                                type: "string"
                                description: "The ARN of a role that may use them."
                                maxLength: 2048
                            required:
                            - "awsKms"
                            description: "How the control plane gets at the keys."
                        required:
                        - "region"
                        - "activeKey"
                        - "auth"
                        description: "Keys in AWS KMS."
                      azure:
                        type: "object"
                        properties:
                          activeKey:
                            type: "object"
                            properties:
                              keyVaultName:
                                type: "string"
                                description: "The vault."
                                minLength: 1
                                maxLength: 255
                              keyName:
                                type: "string"
                                description: "The key."
                                minLength: 1
                                maxLength: 255
                              keyVersion:
                                type: "string"
                                description: "Its version."
                                minLength: 1
                                maxLength: 255
                            required:
                            - "keyVaultName"
                            - "keyName"
                            - "keyVersion"
                            description: "The key that encrypts new data."
                          backupKey:
                            type: "object"
                            properties:
                              keyVaultName:
                                type: "string"
                                description: "The vault."
                                minLength: 1
                                maxLength: 255
                              keyName:
                                type: "string"
                                description: "The key."
                                minLength: 1
                                maxLength: 255
                              keyVersion:
                                type: "string"
                                description: "Its version."
                                minLength: 1
                                maxLength: 255
                            required:
                            - "keyVaultName"
                            - "keyName"
                            - "keyVersion"
                            description: "A key that only decrypts."
                          kms:
                            type: "object"
                            properties:
                              clientID:
                                type: "string"
                                pattern: "[0-9a-fA-F]{8}(-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}"
                                minLength: 36
                                maxLength: 36
                                x-kubernetes-validations:
                                - rule: "self.matches(r\"[0-9a-fA-F]{8}(-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}\"\
                                    )"
                                  message: "must be a UUID"
                                description: "Its client ID."
                              credentialsSecretName:
                                type: "string"
                                description: "The vault's secret with its credentials."
                                pattern: "^[a-zA-Z0-9-]+$"
                                minLength: 1
                                maxLength: 127
                              objectEncoding:
                                type: "string"
                                description: "How that secret is encoded."
                                enum:
                                - "utf-8"
                                - "hex"
                                - "base64"
                            required:
                            - "credentialsSecretName"
                            - "objectEncoding"
                            description: "A managed identity that may use the keys."
                          workloadIdentity:
                            type: "object"
                            properties:
                              clientID:
                                type: "string"
                                pattern: "[0-9a-fA-F]{8}(-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}"
                                minLength: 36
                                maxLength: 36
                                x-kubernetes-validations:
                                - rule: "self.matches(r\"[0-9a-fA-F]{8}(-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}\"\
                                    )"
                                  message: "must be a UUID"
                                description: "Its client ID."
                            required:
                            - "clientID"
                            description: "A workload identity that may use the keys."
                          keyVaultAccess:
                            type: "string"
                            description: "Whether the vault is reached over a private\
                              \ endpoint."
                            enum:
                            - "Public"
                            - "Private"
                            - ""
                          keyVaultType:
                            type: "string"
                            description: "The kind of vault; KeyVault when unset."
                            enum:
                            - "KeyVault"
                            - "ManagedHSM"
                        required:
                        - "activeKey"
                        description: "Keys in an Azure vault."
                        x-kubernetes-validations:
                        - rule: "!has(self.backupKey) || self.activeKey.keyVaultName\
                            \ == self.backupKey.keyVaultName"
                          message: "backupKey must be in the vault of activeKey"
                        - rule: "(self.?keyVaultType.orValue('') == 'ManagedHSM')\
                            \ == (oldSelf.?keyVaultType.orValue('') == 'ManagedHSM')"
                          message: "keyVaultType is immutable"
                        - rule: "has(self.kms) != has(self.workloadIdentity)"
                          message: "set exactly one of kms and workloadIdentity"
                        - rule: "has(oldSelf.kms) == has(self.kms)"
                          message: "kms and workloadIdentity cannot replace each other"
                      ibmcloud:
                        type: "object"
                        properties:
                          region:
                            type: "string"
                            description: "The region of the keys."
                            maxLength: 255
                          auth:
                            type: "object"
                            properties:
                              type:
                                type: "string"
                                enum:
                                - "Managed"
                                - "Unmanaged"
                                description: "Whether the provider brings the credentials,\
                                  \ or you do."
                              managed:
                                type: "object"
                                description: "The provider's credentials, which have\
                                  \ no settings."
                              unmanaged:
                                type: "object"
                                properties:
                                  credentials:
                                    type: "object"
                                    properties:
                                      name:
                                        type: "string"
                                        description: "The name of the object."
                                        default: ""
                                    description: "A Secret with the entry 'iam_apikey'."
                                    x-kubernetes-map-type: "atomic"
                                required:
                                - "credentials"
                                description: "Credentials that you bring."
                            required:
                            - "type"
                            description: "How the control plane gets at the keys."
                          keyList:
                            type: "array"
                            items:
                              type: "object"
                              properties:
                                crkID:
                                  type: "string"
                                  description: "The key."
                                  minLength: 1
                                  maxLength: 255
                                instanceID:
                                  type: "string"
                                  description: "The service instance that holds it."
                                  minLength: 1
                                  maxLength: 255
                                correlationID:
                                  type: "string"
                                  description: "Marks this cluster's requests in the\
                                    \ service's logs."
                                  minLength: 1
                                  maxLength: 255
                                url:
                                  type: "string"
                                  description: "The endpoint of the service."
                                  minLength: 1
                                  maxLength: 2048
                                  x-kubernetes-validations:
                                  - rule: "self.matches(r\"^https://\")"
                                    message: "must be an https:// URL"
                                keyVersion:
                                  type: "integer"
                                  format: "int64"
                                  description: "Grows with each new key."
                                  minimum: 0
                                  maximum: 2147483647
                              required:
                              - "crkID"
                              - "instanceID"
                              - "correlationID"
                              - "url"
                              - "keyVersion"
                              description: "A root key in IBM Key Protect."
                            description: "The root keys."
                            maxItems: 100
                        required:
                        - "region"
                        - "auth"
                        - "keyList"
                        description: "Keys in IBM Key Protect."
                    required:
                    - "provider"
                    description: "A cloud's key service, for type kms."
                required:
                - "type"
                description: "How Secrets are encrypted in etcd."
              infraID:
                type: "string"
                description: "Names the cluster's infrastructure."
                maxLength: 255
              clusterID:
                type: "string"
                description: "A UUID that identifies the cluster."
                maxLength: 255
              dns:
                type: "object"
                properties:
                  baseDomain:
                    type: "string"
                    maxLength: 253
                    x-kubernetes-validations:
                    - rule: "self.matches(r\"^(([a-zA-Z0-9-]+\\.)+[a-zA-Z]{2,}|[a-zA-Z0-9-]*)$\"\
                        )"
                      message: "must be a DNS name, such as example.com"
                    - rule: "self == oldSelf || oldSelf == ''"
                      message: "baseDomain is immutable"
                    description: "The domain under which the cluster gets its names."
                  baseDomainPrefix:
                    type: "string"
                    maxLength: 253
                    x-kubernetes-validations:
                    - rule: "self.matches(r\"^(([a-zA-Z0-9-]+\\.)+[a-zA-Z]{2,}|[a-zA-Z0-9-]*)$\"\
                        )"
                      message: "must be a DNS name, such as example.com"
                    - rule: "self == oldSelf"
                      message: "baseDomainPrefix is immutable"
                    description: "The label before the base domain; by default the\
                      \ cluster's name."
                  publicZoneID:
                    type: "string"
                    description: "The public zone of the base domain."
                    minLength: 1
                    maxLength: 258
                    x-kubernetes-validations:
                    - rule: "self == oldSelf || oldSelf == ''"
                      message: "publicZoneID is immutable"
                  privateZoneID:
                    type: "string"
                    description: "The private zone of the cluster's own names."
                    minLength: 1
                    maxLength: 265
                    x-kubernetes-validations:
                    - rule: "self == oldSelf || oldSelf == ''"
                      message: "privateZoneID is immutable"
                required:
                - "baseDomain"
                description: "The DNS domain of a cluster's ingress."
              sshKey:
                type: "object"
                properties:
                  name:
                    type: "string"
                    description: "The name of the object."
                    default: ""
                description: "A Secret whose entry 'id_rsa.pub' may log in to workers."
                x-kubernetes-map-type: "atomic"
              additionalTrustBundle:
                type: "object"
                properties:
                  name:
                    type: "string"
                    description: "The name of the object."
                    default: ""
                description: "A ConfigMap whose entry 'ca-bundle.crt' holds more CAs\
                  \ to trust."
                x-kubernetes-map-type: "atomic"
              auditWebhook:
                type: "object"
                properties:
                  name:
                    type: "string"
                    description: "The name of the object."
                    default: ""
                description: "A Secret whose entry 'webhook-kubeconfig' receives audit\
                  \ events."
                x-kubernetes-map-type: "atomic"
              kubeAPIServerDNSName:
                type: "string"
                maxLength: 253
                x-kubernetes-validations:
                - rule: "self.matches(r\"^(([a-zA-Z0-9-]+\\.)+[a-zA-Z]{2,}|[a-zA-Z0-9-]*)$\"\
                    )"
                  message: "must be a DNS name, such as example.com"
                description: "Another DNS name of the API server."
              pausedUntil:
                type: "string"
                description: "true, or an RFC 3339 time until which nothing is reconciled."
                maxLength: 255
              fips:
                type: "boolean"
                description: "Whether only FIPS-validated cryptography may run."
              labels:
                type: "object"
                additionalProperties:
                  type: "string"
                description: "Labels of every control-plane pod."
                maxProperties: 20
              nodeSelector:
                type: "object"
                additionalProperties:
                  type: "string"
                description: "The management nodes that may run control-plane pods."
              tolerations:
                type: "array"
                items:
                  type: "object"
                  properties:
                    effect:
                      type: "string"
                    key:
                      type: "string"
                    operator:
                      type: "string"
                    tolerationSeconds:
                      type: "integer"
                      format: "int64"
                    value:
                      type: "string"
                description: "Tolerations of every control-plane pod."
                maxItems: 25
              imageContentSources:
                type: "array"
                items:
                  type: "object"
                  properties:
                    source:
                      type: "string"
                      description: "The repository."
                      maxLength: 255
                    mirrors:
                      type: "array"
                      items:
                        type: "string"
                        maxLength: 255
                      description: "Its mirrors, in order of preference."
                      maxItems: 255
                      x-kubernetes-list-type: "set"
                  required:
                  - "source"
                  description: "The mirrors of one image repository."
                description: "Mirrors of image repositories."
                maxItems: 255
              channel:
                type: "string"
                description: "The OpenShift update channel."
                maxLength: 255
              updateService:
                type: "string"
                description: "The URL of the OpenShift update service."
              olmCatalogPlacement:
                type: "string"
                description: "Where OpenShift operator catalogs run."
                default: "management"
                enum:
                - "management"
                - "guest"
              autoscaling:
                type: "object"
                properties:
                  scaling:
                    type: "string"
                    description: "Whether idle nodes are also removed."
                    default: "ScaleUpAndScaleDown"
                    enum:
                    - "ScaleUpOnly"
                    - "ScaleUpAndScaleDown"
                  scaleDown:
                    type: "object"
                    properties:
                      delayAfterAddSeconds:
                        type: "integer"
                        format: "int32"
                        description: "The pause after a node was added."
                        minimum: 0
                        maximum: 86400
                      delayAfterDeleteSeconds:
                        type: "integer"
                        format: "int32"
                        description: "The pause after a node was removed."
                        minimum: 0
                        maximum: 86400
                      delayAfterFailureSeconds:
                        type: "integer"
                        format: "int32"
                        description: "The pause after a removal failed."
                        minimum: 0
                        maximum: 86400
                      unneededDurationSeconds:
                        type: "integer"
                        format: "int32"
                        description: "How long a node must have been idle."
                        minimum: 0
                        maximum: 86400
                      utilizationThresholdPercent:
                        type: "integer"
                        format: "int32"
                        description: "The requested share below which a node is idle."
                        minimum: 0
                        maximum: 100
                    description: "When idle nodes are removed."
                  balancingIgnoredLabels:
                    type: "array"
                    items:
                      type: "string"
                      maxLength: 317
                    description: "Labels in which pools may differ and still be balanced."
                    maxItems: 64
                    x-kubernetes-validations:
                    - rule: "self.all(key, key.matches(r'^([a-z0-9]([-a-z0-9]*[a-z0-9])?(\\\
                        .[a-z0-9]([-a-z0-9]*[a-z0-9])?)*/)?[a-zA-Z0-9]([\\w.-]{0,61}[a-zA-Z0-9])?$'))"
                      message: "each item must be a label key"
                  maxNodesTotal:
                    type: "integer"
                    format: "int32"
                    description: "The most nodes of all pools together."
                    minimum: 0
                  maxPodGracePeriod:
                    type: "integer"
                    format: "int32"
                    description: "Seconds that a pod gets to end when its node is\
                      \ removed."
                    minimum: 0
                  maxNodeProvisionTime:
                    type: "string"
                    description: "How long a new node may take, such as 15m."
                    pattern: "^(\\d+(\\.\\d+)?([nuµm]?s|m|h))+$"
                    maxLength: 100
                  maxFreeDifferenceRatioPercent:
                    type: "integer"
                    format: "int32"
                    description: "By how much the free resources of balanced pools\
                      \ may differ."
                    minimum: 0
                    maximum: 100
                  podPriorityThreshold:
                    type: "integer"
                    format: "int32"
                    description: "Pods of a lower priority cause no new nodes."
                  expanders:
                    type: "array"
                    items:
                      type: "string"
                      enum:
                      - "LeastWaste"
                      - "Priority"
                      - "Random"
                    description: "How the pool to grow is chosen, tried in order."
                    minItems: 1
                    maxItems: 3
                x-kubernetes-validations:
                - rule: "!has(self.scaleDown) || (has(self.scaling) && self.scaling\
                    \ == 'ScaleUpAndScaleDown')"
                  message: "scaleDown needs scaling: ScaleUpAndScaleDown"
                description: "Settings of the cluster autoscaler, for all pools."
              autoNode:
                type: "object"
                properties:
                  provisionerConfig:
                    type: "object"
                    properties:
                      name:
                        type: "string"
                        description: "The provisioner."
                        enum:
                        - "Karpenter"
                      karpenter:
                        type: "object"
                        properties:
                          platform:
                            type: "string"
                            description: "Where it makes machines."
                            enum:
                            - "AWS"
                            maxLength: 100
                          aws:
                            type: "object"
                            properties:
                              roleARN:
                                type: "string"
                                description: "The role that it assumes."
                                maxLength: 2048
                                x-kubernetes-validations:
                                - rule: "self.matches(r\"^arn:aws(-cn|-us-gov)?:iam::\\\
                                    d{12}:role/.+$\")"
                                  message: "must be the ARN of an IAM role"
                            required:
                            - "roleARN"
                            description: "Karpenter's access to AWS."
                        required:
                        - "platform"
                        x-kubernetes-validations:
                        - rule: "!has(self.aws) || (has(self.platform) && self.platform\
                            \ == 'AWS')"
                          message: "aws needs platform: AWS"
                        - rule: "has(self.aws) || !(has(self.platform) && self.platform\
                            \ == 'AWS')"
                          message: "platform: AWS needs aws"
                        description: "Settings of Karpenter."
                    required:
                    - "name"
                    x-kubernetes-validations:
                    - rule: "!has(self.karpenter) || (has(self.name) && self.name\
                        \ == 'Karpenter')"
                      message: "karpenter needs name: Karpenter"
                    - rule: "has(self.karpenter) || !(has(self.name) && self.name\
                        \ == 'Karpenter')"
                      message: "name: Karpenter needs karpenter"
                    description: "What provisions the nodes."
                required:
                - "provisionerConfig"
                description: "Settings of automatic node provisioning."
              capabilities:
                type: "object"
                properties:
                  enabled:
                    type: "array"
                    items:
                      type: "string"
                      enum:
                      - "ImageRegistry"
                      - "openshift-samples"
                      - "Insights"
                      - "baremetal"
                      - "Console"
                      - "NodeTuning"
                      - "Ingress"
                    description: "Components to add to the usual ones."
                    maxItems: 25
                    x-kubernetes-validations:
                    - rule: "self == oldSelf"
                      message: "enabled is immutable"
                  disabled:
                    type: "array"
                    items:
                      type: "string"
                      enum:
                      - "ImageRegistry"
                      - "openshift-samples"
                      - "Insights"
                      - "baremetal"
                      - "Console"
                      - "NodeTuning"
                      - "Ingress"
                    description: "Components to leave out."
                    maxItems: 25
                    x-kubernetes-validations:
                    - rule: "self == oldSelf"
                      message: "disabled is immutable"
                    - rule: "'Console' in self || !('Ingress' in self)"
                      message: "the console needs Ingress: disable Console too"
                description: "Optional OpenShift components, chosen at creation."
                x-kubernetes-validations:
                - rule: "self == oldSelf"
                  message: "the value is immutable"
                - rule: "!has(self.enabled) || !has(self.disabled) || !self.disabled.exists(it,\
                    \ it in self.enabled)"
                  message: "a capability cannot be both enabled and disabled"
                default: {}
              configuration:
                type: "object"
                properties:
                  apiServer:
                    type: "object"
                    properties:
                      audit:
                        type: "object"
                        properties:
                          profile:
                            type: "string"
                            enum:
                            - "AllRequestBodies"
                            - "Default"
                            - "None"
                            - "WriteRequestBodies"
                            description: "The detail for requests that no rule matches."
                            default: "Default"
                          customRules:
                            type: "array"
                            items:
                              type: "object"
                              properties:
                                group:
                                  type: "string"
                                  description: "The group."
                                  minLength: 1
                                profile:
                                  type: "string"
                                  enum:
                                  - "AllRequestBodies"
                                  - "Default"
                                  - "None"
                                  - "WriteRequestBodies"
                                  description: "The detail."
                              required:
                              - "group"
                              - "profile"
                              description: "The detail for one group of users."
                            description: "The detail by group; the first match counts."
                            x-kubernetes-list-type: "map"
                            x-kubernetes-list-map-keys:
                            - "group"
                        description: "What the audit log records."
                        default:
                          profile: "Default"
                      servingCerts:
                        type: "object"
                        properties:
                          namedCertificates:
                            type: "array"
                            items:
                              type: "object"
                              properties:
                                names:
                                  type: "array"
                                  items:
                                    type: "string"
                                  description: "The DNS names, wildcards too; by default\
                                    \ the certificate's own."
                                  maxItems: 64
                                servingCertificate:
                                  type: "object"
                                  properties:
                                    name:
                                      type: "string"
                                      description: "The name of the object."
                                  required:
                                  - "name"
                                  description: "A Secret with the entries 'tls.crt'\
                                    \ and 'tls.key'."
                              description: "A certificate for certain names."
                            description: "Certificates, chosen by the name that a\
                              \ client asks for."
                            maxItems: 32
                        description: "Serving certificates of yours."
                      clientCA:
                        type: "object"
                        properties:
                          name:
                            type: "string"
                            description: "The name of the object."
                        required:
                        - "name"
                        description: "A ConfigMap whose entry 'ca-bundle.crt' holds\
                          \ more CAs of client certificates."
                      additionalCORSAllowedOrigins:
                        type: "array"
                        items:
                          type: "string"
                        description: "Regular expressions of more origins that browsers\
                          \ may call from."
                      encryption:
                        type: "object"
                        properties:
                          type:
                            type: "string"
                            description: "The cipher."
                            enum:
                            - ""
                            - "identity"
                            - "aescbc"
                            - "aesgcm"
                        description: "OpenShift's own setting for encryption at rest.\
                          \ See spec.secretEncryption."
                      tlsSecurityProfile:
                        type: "object"
                        properties:
                          type:
                            type: "string"
                            enum:
                            - "Custom"
                            - "Intermediate"
                            - "Modern"
                            - "Old"
                            description: "The profile; Intermediate when unset."
                          old:
                            type: "object"
                            description: "A fixed profile, which has no settings."
                            nullable: true
                          intermediate:
                            type: "object"
                            description: "A fixed profile, which has no settings."
                            nullable: true
                          modern:
                            type: "object"
                            description: "A fixed profile, which has no settings."
                            nullable: true
                          custom:
                            type: "object"
                            properties:
                              ciphers:
                                type: "array"
                                items:
                                  type: "string"
                                description: "The ciphers, by their OpenSSL names."
                              minTLSVersion:
                                type: "string"
                                description: "The oldest version."
                                enum:
                                - "VersionTLS10"
                                - "VersionTLS11"
                                - "VersionTLS12"
                                - "VersionTLS13"
                            description: "A profile of your own."
                            nullable: true
                        description: "The TLS versions and ciphers that servers accept."
                    description: "Settings of the API servers."
                  authentication:
                    type: "object"
                    properties:
                      type:
                        type: "string"
                        description: "Who authenticates users."
                        enum:
                        - ""
                        - "None"
                        - "IntegratedOAuth"
                        - "OIDC"
                      oidcProviders:
                        type: "array"
                        items:
                          type: "object"
                          properties:
                            name:
                              type: "string"
                              description: "Tells it from others."
                              minLength: 1
                            issuer:
                              type: "object"
                              properties:
                                issuerURL:
                                  type: "string"
                                  x-kubernetes-validations:
                                  - rule: "isURL(self) && url(self).getScheme() ==\
                                      \ 'https'"
                                    message: "must be an https:// URL"
                                  - rule: "isURL(self) && size(url(self).getQuery())\
                                      \ == 0 && !self.matches('@|#.+$')"
                                    message: "cannot have a user, a query or a fragment"
                                  description: "The value of the claim 'iss'."
                                  minLength: 1
                                  maxLength: 512
                                discoveryURL:
                                  type: "string"
                                  x-kubernetes-validations:
                                  - rule: "isURL(self) && url(self).getScheme() ==\
                                      \ 'https'"
                                    message: "must be an https:// URL"
                                  - rule: "isURL(self) && size(url(self).getQuery())\
                                      \ == 0 && !self.matches('#|^https://.+:.+@.+/')"
                                    message: "cannot have a password, a query or a\
                                      \ fragment"
                                  description: "The discovery document, if it is not\
                                    \ below issuerURL."
                                  minLength: 1
                                  maxLength: 2048
                                audiences:
                                  type: "array"
                                  items:
                                    type: "string"
                                    minLength: 1
                                  description: "A token must be meant for one of these."
                                  minItems: 1
                                  maxItems: 10
                                  x-kubernetes-list-type: "set"
                                issuerCertificateAuthority:
                                  type: "object"
                                  properties:
                                    name:
                                      type: "string"
                                      description: "The name of the object."
                                  required:
                                  - "name"
                                  description: "A ConfigMap whose entry 'ca-bundle.crt'\
                                    \ verifies the issuer."
                              required:
                              - "issuerURL"
                              - "audiences"
                              description: "Who issues the tokens."
                              x-kubernetes-validations:
                              - rule: "!has(self.discoveryURL) || self.discoveryURL.find('^.+[^/]')\
                                  \ != self.issuerURL.find('^.+[^/]')"
                                message: "discoveryURL must differ from issuerURL"
                            claimMappings:
                              type: "object"
                              properties:
                                username:
                                  type: "object"
                                  properties:
                                    claim:
                                      type: "string"
                                      description: "The claim with the name."
                                      minLength: 1
                                      maxLength: 256
                                    expression:
                                      type: "string"
                                      description: "A CEL expression that gives it."
                                      minLength: 1
                                      maxLength: 1024
                                    prefixPolicy:
                                      type: "string"
                                      description: "When unset, any claim but 'email'\
                                        \ gets the issuer as its prefix."
                                      enum:
                                      - ""
                                      - "NoPrefix"
                                      - "Prefix"
                                    prefix:
                                      type: "object"
                                      properties:
                                        prefixString:
                                          type: "string"
                                          description: "The text."
                                          minLength: 1
                                      required:
                                      - "prefixString"
                                      description: "What goes before each name."
                                  x-kubernetes-validations:
                                  - rule: "!has(self.prefix) || (has(self.prefixPolicy)\
                                      \ && self.prefixPolicy == 'Prefix')"
                                    message: "prefix needs prefixPolicy: Prefix"
                                  - rule: "has(self.prefix) || !(has(self.prefixPolicy)\
                                      \ && self.prefixPolicy == 'Prefix')"
                                    message: "prefixPolicy: Prefix needs prefix"
                                  - rule: "has(self.claim) != has(self.expression)"
                                    message: "set exactly one of claim and expression"
                                  - rule: "!has(self.expression) || self.?prefixPolicy.orValue('')\
                                      \ != 'Prefix'"
                                    message: "an expression takes no prefix: add it\
                                      \ there"
                                  description: "Where the name comes from."
                                groups:
                                  type: "object"
                                  properties:
                                    claim:
                                      type: "string"
                                      description: "The claim with the groups."
                                      maxLength: 256
                                    expression:
                                      type: "string"
                                      description: "A CEL expression that gives them."
                                      minLength: 1
                                      maxLength: 1024
                                    prefix:
                                      type: "string"
                                      description: "What goes before each group."
                                  description: "Where the groups come from."
                                  x-kubernetes-validations:
                                  - rule: "!has(self.expression) || self.?claim.orValue('')\
                                      \ == '' && self.?prefix.orValue('') == ''"
                                    message: "an expression takes neither claim nor\
                                      \ prefix"
                                uid:
                                  type: "object"
                                  properties:
                                    claim:
                                      type: "string"
                                      description: "The claim with the UID."
                                      minLength: 1
                                      maxLength: 256
                                    expression:
                                      type: "string"
                                      description: "A CEL expression that gives it."
                                      minLength: 1
                                      maxLength: 1024
                                  description: "Where the UID comes from."
                                  x-kubernetes-validations:
                                  - rule: "has(self.claim) != has(self.expression)"
                                    message: "set exactly one of claim and expression"
                                extra:
                                  type: "array"
                                  items:
                                    type: "object"
                                    properties:
                                      key:
                                        type: "string"
                                        description: "The attribute, such as example.com/team."
                                        minLength: 1
                                        maxLength: 510
                                        x-kubernetes-validations:
                                        - rule: "self.matches(r\"^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\\\
                                            .[a-z0-9]([-a-z0-9]*[a-z0-9])?)*/(?s:.*)[\\\
                                            w/.~%!$&'()*+;=:-]\")"
                                          message: "must be a domain and a path, such\
                                            \ as example.com/team"
                                        - rule: "self.indexOf('/') <= 253 && size(self)\
                                            \ - self.indexOf('/') <= 257"
                                          message: "the domain may have 253 characters,\
                                            \ and the path 256"
                                        - rule: "!self.matches(r'^([^/]*\\.)?(kubernetes|k8s|openshift)\\\
                                            .io/')"
                                          message: "the domains kubernetes.io, k8s.io\
                                            \ and openshift.io are reserved"
                                      valueExpression:
                                        type: "string"
                                        description: "A CEL expression that gives\
                                          \ its values."
                                        minLength: 1
                                        maxLength: 1024
                                    required:
                                    - "key"
                                    - "valueExpression"
                                    description: "One attribute of the user."
                                  description: "More attributes of the user."
                                  maxItems: 32
                                  x-kubernetes-list-type: "map"
                                  x-kubernetes-list-map-keys:
                                  - "key"
                              required:
                              - "username"
                              description: "How a token's claims become a user."
                            claimValidationRules:
                              type: "array"
                              items:
                                type: "object"
                                properties:
                                  type:
                                    type: "string"
                                    description: "The kind of demand."
                                    enum:
                                    - "RequiredClaim"
                                    - "CEL"
                                  requiredClaim:
                                    type: "object"
                                    properties:
                                      claim:
                                        type: "string"
                                        description: "The claim."
                                        minLength: 1
                                      requiredValue:
                                        type: "string"
                                        description: "Its value."
                                        minLength: 1
                                    required:
                                    - "claim"
                                    - "requiredValue"
                                    description: "A claim with a fixed value."
                                  cel:
                                    type: "object"
                                    properties:
                                      expression:
                                        type: "string"
                                        description: "What must be true."
                                        minLength: 1
                                        maxLength: 1024
                                      message:
                                        type: "string"
                                        description: "What is logged when it is not."
                                        minLength: 1
                                        maxLength: 256
                                    required:
                                    - "expression"
                                    - "message"
                                    description: "A demand in CEL."
                                required:
                                - "type"
                                x-kubernetes-validations:
                                - rule: "!has(self.requiredClaim) || (has(self.type)\
                                    \ && self.type == 'RequiredClaim')"
                                  message: "requiredClaim needs type: RequiredClaim"
                                - rule: "has(self.requiredClaim) || !(has(self.type)\
                                    \ && self.type == 'RequiredClaim')"
                                  message: "type: RequiredClaim needs requiredClaim"
                                - rule: "!has(self.cel) || (has(self.type) && self.type\
                                    \ == 'CEL')"
                                  message: "cel needs type: CEL"
                                - rule: "has(self.cel) || !(has(self.type) && self.type\
                                    \ == 'CEL')"
                                  message: "type: CEL needs cel"
                                description: "A demand on a token's claims."
                              description: "Demands on a token's claims."
                            userValidationRules:
                              type: "array"
                              items:
                                type: "object"
                                properties:
                                  expression:
                                    type: "string"
                                    description: "What must be true."
                                    minLength: 1
                                    maxLength: 1024
                                  message:
                                    type: "string"
                                    description: "What is logged when it is not."
                                    minLength: 1
                                    maxLength: 256
                                required:
                                - "expression"
                                - "message"
                                description: "A demand in CEL."
                              description: "Demands on the user that results."
                              minItems: 1
                              maxItems: 64
                              x-kubernetes-list-type: "map"
                              x-kubernetes-list-map-keys:
                              - "expression"
                            oidcClients:
                              type: "array"
                              items:
                                type: "object"
                                properties:
                                  componentNamespace:
                                    type: "string"
                                    description: "The component's namespace."
                                    minLength: 1
                                    maxLength: 63
                                  componentName:
                                    type: "string"
                                    description: "Its name."
                                    minLength: 1
                                    maxLength: 256
                                  clientID:
                                    type: "string"
                                    description: "The client's ID."
                                    minLength: 1
                                  clientSecret:
                                    type: "object"
                                    properties:
                                      name:
                                        type: "string"
                                        description: "The name of the object."
                                    required:
                                    - "name"
                                    description: "A Secret with the entry 'clientSecret'."
                                  extraScopes:
                                    type: "array"
                                    items:
                                      type: "string"
                                    description: "More scopes to ask for."
                                    x-kubernetes-list-type: "set"
                                required:
                                - "componentNamespace"
                                - "componentName"
                                - "clientID"
                                description: "The OAuth client of one component."
                              description: "How OpenShift's components sign users\
                                \ in there."
                              maxItems: 20
                              x-kubernetes-list-type: "map"
                              x-kubernetes-list-map-keys:
                              - "componentNamespace"
                              - "componentName"
                          required:
                          - "name"
                          - "issuer"
                          - "claimMappings"
                          description: "An OpenID Connect provider whose tokens the\
                            \ API server accepts."
                        description: "The providers of type OIDC."
                        maxItems: 1
                        x-kubernetes-list-type: "map"
                        x-kubernetes-list-map-keys:
                        - "name"
                      oauthMetadata:
                        type: "object"
                        properties:
                          name:
                            type: "string"
                            description: "The name of the object."
                        required:
                        - "name"
                        description: "A ConfigMap whose entry 'oauthMetadata' describes\
                          \ an external OAuth server."
                      serviceAccountIssuer:
                        type: "string"
                        description: "OpenShift's own setting for the token issuer.\
                          \ See spec.issuerURL."
                      webhookTokenAuthenticator:
                        type: "object"
                        properties:
                          kubeConfig:
                            type: "object"
                            properties:
                              name:
                                type: "string"
                                description: "The name of the object."
                            required:
                            - "name"
                            description: "A Secret whose entry 'kubeConfig' leads\
                              \ to it."
                        required:
                        - "kubeConfig"
                        description: "A service that reviews bearer tokens."
                      webhookTokenAuthenticators:
                        type: "array"
                        items:
                          type: "object"
                          properties:
                            kubeConfig:
                              type: "object"
                              properties:
                                name:
                                  type: "string"
                                  description: "The name of the object."
                              required:
                              - "name"
                              description: "Names a Secret or ConfigMap in the same\
                                \ namespace. An empty name refers to nothing."
                          description: "The former shape of a token webhook."
                        description: "Has no effect."
                    description: "How users sign in."
                  featureGate:
                    type: "object"
                    properties:
                      featureSet:
                        type: "string"
                        description: "A named set of features."
                        enum:
                        - "CustomNoUpgrade"
                        - "DevPreviewNoUpgrade"
                        - "TechPreviewNoUpgrade"
                        - "OKD"
                        - ""
                        x-kubernetes-validations:
                        - rule: "self == oldSelf || !oldSelf.endsWith('NoUpgrade')"
                          message: "a NoUpgrade feature set cannot be left"
                        - rule: "self != '' || oldSelf != 'OKD'"
                          message: "OKD cannot go back to the default feature set"
                      customNoUpgrade:
                        type: "object"
                        properties:
                          enabled:
                            type: "array"
                            items:
                              type: "string"
                              pattern: "^[A-Za-z0-9-]+(\\.[A-Za-z0-9-]+)*\\.?$"
                            description: "Gates to turn on."
                          disabled:
                            type: "array"
                            items:
                              type: "string"
                              pattern: "^[A-Za-z0-9-]+(\\.[A-Za-z0-9-]+)*\\.?$"
                            description: "Gates to turn off."
                        description: "The gates of the set CustomNoUpgrade."
                        nullable: true
                    description: "Features beyond the usual ones."
                  image:
                    type: "object"
                    properties:
                      additionalTrustedCA:
                        type: "object"
                        properties:
                          name:
                            type: "string"
                            description: "The name of the object."
                        required:
                        - "name"
                        description: "A ConfigMap with the CAs of registries."
                      allowedRegistriesForImport:
                        type: "array"
                        items:
                          type: "object"
                          properties:
                            domainName:
                              type: "string"
                              description: "Its host, wildcards too, with an optional\
                                \ port."
                            insecure:
                              type: "boolean"
                              description: "Whether it may be reached without TLS."
                          description: "A registry to import from."
                        description: "The only registries that users may import from."
                      externalRegistryHostnames:
                        type: "array"
                        items:
                          type: "string"
                        description: "The public names of the built-in registry."
                      registrySources:
                        type: "object"
                        properties:
                          allowedRegistries:
                            type: "array"
                            items:
                              type: "string"
                              minLength: 1
                              maxLength: 256
                              x-kubernetes-validations:
                              - rule: "self.matches(r\"^(\\*(\\.[a-zA-Z0-9]([a-zA-Z0-9-]*[a-zA-Z0-9])?)+|[a-zA-Z0-9]([a-zA-Z0-9-]*[a-zA-Z0-9])?(\\\
                                  .[a-zA-Z0-9]([a-zA-Z0-9-]*[a-zA-Z0-9])?)*(:\\d+)?(/[a-z0-9]+(([._]|__|-+)[a-z0-9]+)*)*)$\"\
                                  )"
                                message: "must be host[:port][/path] or *.domain,\
                                  \ without a tag or digest"
                            description: "The only ones allowed."
                            maxItems: 1024
                          blockedRegistries:
                            type: "array"
                            items:
                              type: "string"
                              minLength: 1
                              maxLength: 256
                              x-kubernetes-validations:
                              - rule: "self.matches(r\"^(\\*(\\.[a-zA-Z0-9]([a-zA-Z0-9-]*[a-zA-Z0-9])?)+|[a-zA-Z0-9]([a-zA-Z0-9-]*[a-zA-Z0-9])?(\\\
                                  .[a-zA-Z0-9]([a-zA-Z0-9-]*[a-zA-Z0-9])?)*(:\\d+)?(/[a-z0-9]+(([._]|__|-+)[a-z0-9]+)*)*)$\"\
                                  )"
                                message: "must be host[:port][/path] or *.domain,\
                                  \ without a tag or digest"
                            description: "The ones refused."
                            maxItems: 1024
                          insecureRegistries:
                            type: "array"
                            items:
                              type: "string"
                              minLength: 1
                              maxLength: 256
                              x-kubernetes-validations:
                              - rule: "self.matches(r\"^(\\*(\\.[a-zA-Z0-9]([a-zA-Z0-9-]*[a-zA-Z0-9])?)+|[a-zA-Z0-9]([a-zA-Z0-9-]*[a-zA-Z0-9])?(\\\
                                  .[a-zA-Z0-9]([a-zA-Z0-9-]*[a-zA-Z0-9])?)*(:\\d+)?(/[a-z0-9]+(([._]|__|-+)[a-z0-9]+)*)*)$\"\
                                  )"
                                message: "must be host[:port][/path] or *.domain,\
                                  \ without a tag or digest"
                            description: "The ones without a valid certificate."
                            maxItems: 1024
                          containerRuntimeSearchRegistries:
                            type: "array"
                            items:
                              type: "string"
                            description: "Where images without a registry are looked\
                              \ for."
                            minItems: 1
                            x-kubernetes-list-type: "set"
                        description: "Where workers may pull from."
                        x-kubernetes-validations:
                        - rule: "!has(self.allowedRegistries) || !has(self.blockedRegistries)"
                          message: "set allowedRegistries or blockedRegistries, not\
                            \ both"
                    description: "Which registries the guest uses and trusts."
                  ingress:
                    type: "object"
                    properties:
                      domain:
                        type: "string"
                        description: "The domain of routes that name no host."
                        x-kubernetes-validations:
                        - rule: "self == oldSelf"
                          message: "domain is immutable"
                      appsDomain:
                        type: "string"
                        description: "A domain that replaces it for users' routes."
                      componentRoutes:
                        type: "array"
                        items:
                          type: "object"
                          properties:
                            namespace:
                              type: "string"
                              description: "Its namespace."
                              pattern: "^[a-z0-9]([-a-z0-9]*[a-z0-9])?$"
                              minLength: 1
                              maxLength: 63
                            name:
                              type: "string"
                              description: "Its name."
                              minLength: 1
                              maxLength: 256
                            hostname:
                              type: "string"
                              description: "The host to give it."
                              pattern: "^([0-9\\pL\\pS]-?[0-9\\pL\\pS]{0,62}|([0-9\\\
                                pL\\pS]([0-9\\pL\\pS-]{0,61}[0-9\\pL\\pS])?\\.)+\\\
                                pL{2,63}|[a-z0-9]([a-z0-9-]{0,61}[a-z0-9])?(\\.[a-z0-9]([a-z0-9-]{0,61}[a-z0-9])?)*)$"
                            servingCertKeyPairSecret:
                              type: "object"
                              properties:
                                name:
                                  type: "string"
                                  description: "The name of the object."
                              required:
                              - "name"
                              description: "A Secret with the entries 'tls.crt' and\
                                \ 'tls.key'."
                          required:
                          - "namespace"
                          - "name"
                          - "hostname"
                          description: "One of OpenShift's own routes."
                        description: "Other names and certificates for OpenShift's\
                          \ own routes."
                        maxItems: 250
                        x-kubernetes-list-type: "map"
                        x-kubernetes-list-map-keys:
                        - "namespace"
                        - "name"
                      requiredHSTSPolicies:
                        type: "array"
                        items:
                          type: "object"
                          properties:
                            domainPatterns:
                              type: "array"
                              items:
                                type: "string"
                              description: "The hosts concerned, wildcards too."
                              minItems: 1
                            namespaceSelector:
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
                              description: "The namespaces concerned."
                              x-kubernetes-map-type: "atomic"
                            maxAge:
                              type: "object"
                              properties:
                                smallestMaxAge:
                                  type: "integer"
                                  format: "int32"
                                  description: "The least."
                                  minimum: 0
                                  maximum: 2147483647
                                largestMaxAge:
                                  type: "integer"
                                  format: "int32"
                                  description: "The most."
                                  minimum: 0
                                  maximum: 2147483647
                              description: "The bounds of max-age, in seconds."
                            preloadPolicy:
                              type: "string"
                              description: "Whether it must say preload."
                              enum:
                              - "RequirePreload"
                              - "RequireNoPreload"
                              - "NoOpinion"
                            includeSubDomainsPolicy:
                              type: "string"
                              description: "Whether it must say includeSubDomains."
                              enum:
                              - "RequireIncludeSubDomains"
                              - "RequireNoIncludeSubDomains"
                              - "NoOpinion"
                          required:
                          - "domainPatterns"
                          description: "What some routes' HSTS header must say."
                        description: "The HSTS headers that routes must set."
                      loadBalancer:
                        type: "object"
                        properties:
                          platform:
                            type: "object"
                            properties:
                              type:
                                type: "string"
                                description: "The platform."
                                enum:
                                - ""
                                - "AWS"
                                - "Azure"
                                - "BareMetal"
                                - "GCP"
                                - "Libvirt"
                                - "OpenStack"
                                - "None"
                                - "VSphere"
                                - "oVirt"
                                - "IBMCloud"
                                - "KubeVirt"
                                - "EquinixMetal"
                                - "PowerVS"
                                - "AlibabaCloud"
                                - "Nutanix"
                                - "External"
                              aws:
                                type: "object"
                                properties:
                                  type:
                                    type: "string"
                                    description: "The kind of load balancer."
                                    enum:
                                    - "NLB"
                                    - "Classic"
                                required:
                                - "type"
                                description: "Its settings in AWS."
                            description: "Who provides it."
                        description: "The load balancer of the default router."
                    description: "Settings of the guest's routes."
                  network:
                    type: "object"
                    properties:
                      clusterNetwork:
                        type: "array"
                        items:
                          type: "object"
                          properties:
                            cidr:
                              type: "string"
                              description: "The range."
                            hostPrefix:
                              type: "integer"
                              format: "int32"
                              description: "The prefix length of each node's share."
                              minimum: 0
                          description: "A range of pod addresses."
                        description: "The ranges of the pods."
                      serviceNetwork:
                        type: "array"
                        items:
                          type: "string"
                        description: "The ranges of the Services."
                      networkType:
                        type: "string"
                        description: "The network plugin."
                      serviceNodePortRange:
                        type: "string"
                        description: "The ports of NodePort Services, such as 30000-32767."
                        pattern: "^([1-5]?\\d{1,4}|6([0-4]\\d{3}|5([0-4]\\d\\d|5([0-2]\\\
                          d|3[0-5]))))-([1-5]?\\d{1,4}|6([0-4]\\d{3}|5([0-4]\\d\\\
                          d|5([0-2]\\d|3[0-5]))))$"
                      externalIP:
                        type: "object"
                        properties:
                          autoAssignCIDRs:
                            type: "array"
                            items:
                              type: "string"
                            description: "The ranges that they are given from."
                          policy:
                            type: "object"
                            properties:
                              allowedCIDRs:
                                type: "array"
                                items:
                                  type: "string"
                                description: "The ranges allowed."
                              rejectedCIDRs:
                                type: "array"
                                items:
                                  type: "string"
                                description: "The ranges refused, even if allowed."
                            description: "The addresses that users may set."
                        description: "The external addresses of Services."
                      networkDiagnostics:
                        type: "object"
                        properties:
                          mode:
                            type: "string"
                            description: "Whether they run."
                            enum:
                            - ""
                            - "All"
                            - "Disabled"
                          sourcePlacement:
                            type: "object"
                            properties:
                              nodeSelector:
                                type: "object"
                                additionalProperties:
                                  type: "string"
                                description: "The labels of the nodes."
                              tolerations:
                                type: "array"
                                items:
                                  type: "object"
                                  properties:
                                    effect:
                                      type: "string"
                                    key:
                                      type: "string"
                                    operator:
                                      type: "string"
                                    tolerationSeconds:
                                      type: "integer"
                                      format: "int64"
                                    value:
                                      type: "string"
                                description: "The taints that they may have."
                            description: "Where the checking pod runs."
                          targetPlacement:
                            type: "object"
                            properties:
                              nodeSelector:
                                type: "object"
                                additionalProperties:
                                  type: "string"
                                description: "The labels of the nodes."
                              tolerations:
                                type: "array"
                                items:
                                  type: "object"
                                  properties:
                                    effect:
                                      type: "string"
                                    key:
                                      type: "string"
                                    operator:
                                      type: "string"
                                    tolerationSeconds:
                                      type: "integer"
                                      format: "int64"
                                    value:
                                      type: "string"
                                description: "The taints that they may have."
                            description: "Where the checked pods run."
                        description: "The checks of connectivity."
                    description: "OpenShift's own network settings. The ranges of\
                      \ spec.networking count."
                    x-kubernetes-validations:
                    - rule: "self.?networkDiagnostics.mode.orValue('') != 'Disabled'\
                        \ || !(has(self.networkDiagnostics.sourcePlacement) || has(self.networkDiagnostics.targetPlacement))"
                      message: "networkDiagnostics takes no placement while its mode\
                        \ is Disabled"
                  oauth:
                    type: "object"
                    properties:
                      identityProviders:
                        type: "array"
                        items:
                          type: "object"
                          properties:
                            name:
                              type: "string"
                              description: "Its name on the login page, and in identities."
                            mappingMethod:
                              type: "string"
                              description: "How an identity finds its user: claim,\
                                \ lookup or add."
                            type:
                              type: "string"
                              description: "Which of the blocks counts, such as HTPasswd\
                                \ or OpenID."
                            basicAuth:
                              type: "object"
                              properties:
                                url:
                                  type: "string"
                                  description: "Its URL."
                                ca:
                                  type: "object"
                                  properties:
                                    name:
                                      type: "string"
                                      description: "The name of the object."
                                  required:
                                  - "name"
                                  description: "A ConfigMap whose entry 'ca.crt' verifies\
                                    \ the server."
                                tlsClientCert:
                                  type: "object"
                                  properties:
                                    name:
                                      type: "string"
                                      description: "The name of the object."
                                  required:
                                  - "name"
                                  description: "A Secret whose entry 'tls.crt' is\
                                    \ shown to it."
                                tlsClientKey:
                                  type: "object"
                                  properties:
                                    name:
                                      type: "string"
                                      description: "The name of the object."
                                  required:
                                  - "name"
                                  description: "A Secret whose entry 'tls.key' goes\
                                    \ with that."
                              description: "A server that checks passwords sent with\
                                \ HTTP basic authentication."
                            github:
                              type: "object"
                              properties:
                                clientID:
                                  type: "string"
                                  description: "The ID of the OAuth client."
                                clientSecret:
                                  type: "object"
                                  properties:
                                    name:
                                      type: "string"
                                      description: "The name of the object."
                                  required:
                                  - "name"
                                  description: "A Secret with the entry 'clientSecret'."
                                hostname:
                                  type: "string"
                                  description: "The host of GitHub Enterprise."
                                ca:
                                  type: "object"
                                  properties:
                                    name:
                                      type: "string"
                                      description: "The name of the object."
                                  required:
                                  - "name"
                                  description: "A ConfigMap whose entry 'ca.crt' verifies\
                                    \ the server."
                                organizations:
                                  type: "array"
                                  items:
                                    type: "string"
                                  description: "Only their members may sign in."
                                teams:
                                  type: "array"
                                  items:
                                    type: "string"
                                  description: "Only their members may sign in; each\
                                    \ as organization/team."
                              description: "GitHub, or GitHub Enterprise."
                            gitlab:
                              type: "object"
                              properties:
                                url:
                                  type: "string"
                                  description: "Its URL."
                                clientID:
                                  type: "string"
                                  description: "The ID of the OAuth client."
                                clientSecret:
                                  type: "object"
                                  properties:
                                    name:
                                      type: "string"
                                      description: "The name of the object."
                                  required:
                                  - "name"
                                  description: "A Secret with the entry 'clientSecret'."
                                ca:
                                  type: "object"
                                  properties:
                                    name:
                                      type: "string"
                                      description: "The name of the object."
                                  required:
                                  - "name"
                                  description: "A ConfigMap whose entry 'ca.crt' verifies\
                                    \ the server."
                              description: "A GitLab server."
                            google:
                              type: "object"
                              properties:
                                clientID:
                                  type: "string"
                                  description: "The ID of the OAuth client."
                                clientSecret:
                                  type: "object"
                                  properties:
                                    name:
                                      type: "string"
                                      description: "The name of the object."
                                  required:
                                  - "name"
                                  description: "A Secret with the entry 'clientSecret'."
                                hostedDomain:
                                  type: "string"
                                  description: "Only its accounts may sign in."
                              description: "Google accounts."
                            htpasswd:
                              type: "object"
                              properties:
                                fileData:
                                  type: "object"
                                  properties:
                                    name:
                                      type: "string"
                                      description: "The name of the object."
                                  required:
                                  - "name"
                                  description: "A Secret with the entry 'htpasswd'."
                              description: "A file of passwords."
                            keystone:
                              type: "object"
                              properties:
                                url:
                                  type: "string"
                                  description: "Its URL."
                                domainName:
                                  type: "string"
                                  description: "The users' domain."
                                ca:
                                  type: "object"
                                  properties:
                                    name:
                                      type: "string"
                                      description: "The name of the object."
                                  required:
                                  - "name"
                                  description: "A ConfigMap whose entry 'ca.crt' verifies\
                                    \ the server."
                                tlsClientCert:
                                  type: "object"
                                  properties:
                                    name:
                                      type: "string"
                                      description: "The name of the object."
                                  required:
                                  - "name"
                                  description: "A Secret whose entry 'tls.crt' is\
                                    \ shown to it."
                                tlsClientKey:
                                  type: "object"
                                  properties:
                                    name:
                                      type: "string"
                                      description: "The name of the object."
                                  required:
                                  - "name"
                                  description: "A Secret whose entry 'tls.key' goes\
                                    \ with that."
                              description: "An OpenStack Keystone server."
                            ldap:
                              type: "object"
                              properties:
                                url:
                                  type: "string"
                                  description: "The search for users, as an RFC 2255\
                                    \ URL."
                                bindDN:
                                  type: "string"
                                  description: "Whom to search as."
                                bindPassword:
                                  type: "object"
                                  properties:
                                    name:
                                      type: "string"
                                      description: "The name of the object."
                                  required:
                                  - "name"
                                  description: "A Secret with the entry 'bindPassword'."
                                insecure:
                                  type: "boolean"
                                  description: "Whether to connect without TLS."
                                ca:
                                  type: "object"
                                  properties:
                                    name:
                                      type: "string"
                                      description: "The name of the object."
                                  required:
                                  - "name"
                                  description: "A ConfigMap whose entry 'ca.crt' verifies\
                                    \ the server."
                                attributes:
                                  type: "object"
                                  properties:
                                    id:
                                      type: "array"
                                      items:
                                        type: "string"
                                      description: "For the identity."
                                    preferredUsername:
                                      type: "array"
                                      items:
                                        type: "string"
                                      description: "For the user name."
                                    name:
                                      type: "array"
                                      items:
                                        type: "string"
                                      description: "For the full name."
                                    email:
                                      type: "array"
                                      items:
                                        type: "string"
                                      description: "For the e-mail address."
                                  description: "The attributes that describe a user.\
                                    \ The first with a value counts."
                              description: "An LDAP directory."
                            openID:
                              type: "object"
                              properties:
                                issuer:
                                  type: "string"
                                  description: "Its issuer URL."
                                clientID:
                                  type: "string"
                                  description: "The ID of the OAuth client."
                                clientSecret:
                                  type: "object"
                                  properties:
                                    name:
                                      type: "string"
                                      description: "The name of the object."
                                  required:
                                  - "name"
                                  description: "A Secret with the entry 'clientSecret'."
                                ca:
                                  type: "object"
                                  properties:
                                    name:
                                      type: "string"
                                      description: "The name of the object."
                                  required:
                                  - "name"
                                  description: "A ConfigMap whose entry 'ca.crt' verifies\
                                    \ the server."
                                extraScopes:
                                  type: "array"
                                  items:
                                    type: "string"
                                  description: "More scopes to ask for."
                                extraAuthorizeParameters:
                                  type: "object"
                                  additionalProperties:
                                    type: "string"
                                  description: "More parameters of the authorization\
                                    \ request."
                                claims:
                                  type: "object"
                                  properties:
                                    preferredUsername:
                                      type: "array"
                                      items:
                                        type: "string"
                                      description: "For the user name."
                                    name:
                                      type: "array"
                                      items:
                                        type: "string"
                                      description: "For the full name."
                                    email:
                                      type: "array"
                                      items:
                                        type: "string"
                                      description: "For the e-mail address."
                                    groups:
                                      type: "array"
                                      items:
                                        type: "string"
                                        minLength: 1
                                      description: "For the groups."
                                  description: "The claims that describe a user."
                              description: "An OpenID Connect provider."
                            requestHeader:
                              type: "object"
                              properties:
                                loginURL:
                                  type: "string"
                                  description: "Where browsers are sent to sign in."
                                challengeURL:
                                  type: "string"
                                  description: "Where other clients are sent."
                                ca:
                                  type: "object"
                                  properties:
                                    name:
                                      type: "string"
                                      description: "The name of the object."
                                  required:
                                  - "name"
                                  description: "A ConfigMap whose entry 'ca.crt' verifies\
                                    \ the proxy's client certificate."
                                clientCommonNames:
                                  type: "array"
                                  items:
                                    type: "string"
                                  description: "The names that this certificate may\
                                    \ have."
                                headers:
                                  type: "array"
                                  items:
                                    type: "string"
                                  description: "The headers with the identity."
                                preferredUsernameHeaders:
                                  type: "array"
                                  items:
                                    type: "string"
                                  description: "The headers with the user name."
                                nameHeaders:
                                  type: "array"
                                  items:
                                    type: "string"
                                  description: "The headers with the full name."
                                emailHeaders:
                                  type: "array"
                                  items:
                                    type: "string"
                                  description: "The headers with the e-mail address."
                              description: "A proxy that names the user in headers."
                          description: "A place where users sign in."
                        description: "Where users can sign in."
                      templates:
                        type: "object"
                        properties:
                          login:
                            type: "object"
                            properties:
                              name:
                                type: "string"
                                description: "The name of the object."
                            required:
                            - "name"
                            description: "A Secret with the entry 'login.html'."
                          providerSelection:
                            type: "object"
                            properties:
                              name:
                                type: "string"
                                description: "The name of the object."
                            required:
                            - "name"
                            description: "A Secret with the entry 'providers.html'."
                          error:
                            type: "object"
                            properties:
                              name:
                                type: "string"
                                description: "The name of the object."
                            required:
                            - "name"
                            description: "A Secret with the entry 'errors.html'."
                        description: "Pages of your own."
                      tokenConfig:
                        type: "object"
                        properties:
                          accessTokenMaxAgeSeconds:
                            type: "integer"
                            format: "int32"
                            description: "Their lifetime."
                          accessTokenInactivityTimeout:
                            type: "string"
                            description: "How long they may go unused, such as 10m."
                          accessTokenInactivityTimeoutSeconds:
                            type: "integer"
                            format: "int32"
                            description: "Has no effect."
                        description: "How long access tokens last."
                    description: "Settings of the built-in OAuth server."
                    x-kubernetes-validations:
                    - rule: "duration(self.?tokenConfig.accessTokenInactivityTimeout.orValue('5m'))\
                        \ >= duration('5m')"
                      message: "tokenConfig.accessTokenInactivityTimeout must be 5m\
                        \ or more"
                  operatorhub:
                    type: "object"
                    properties:
                      disableAllDefaultSources:
                        type: "boolean"
                        description: "Turns off all that sources does not turn on."
                      sources:
                        type: "array"
                        items:
                          type: "object"
                          properties:
                            name:
                              type: "string"
                              description: "Its name."
                              minLength: 1
                              maxLength: 253
                            disabled:
                              type: "boolean"
                              description: "Whether it is off."
                          description: "A default catalog."
                        description: "Settings of single catalogs."
                    description: "Which of the default operator catalogs are on."
                  proxy:
                    type: "object"
                    properties:
                      httpProxy:
                        type: "string"
                        description: "Its URL for HTTP."
                      httpsProxy:
                        type: "string"
                        description: "Its URL for HTTPS."
                      noProxy:
                        type: "string"
                        description: "Hosts, domains and ranges to reach directly,\
                          \ with commas between."
                      trustedCA:
                        type: "object"
                        properties:
                          name:
                            type: "string"
                            description: "The name of the object."
                        required:
                        - "name"
                        description: "A ConfigMap whose entry 'ca-bundle.crt' verifies\
                          \ the proxy."
                      readinessEndpoints:
                        type: "array"
                        items:
                          type: "string"
                        description: "URLs that show whether the proxy works."
                    description: "The proxy for traffic that leaves the cluster."
                  scheduler:
                    type: "object"
                    properties:
                      profile:
                        type: "string"
                        description: "Whether pods are spread or packed."
                        enum:
                        - ""
                        - "LowNodeUtilization"
                        - "HighNodeUtilization"
                        - "NoScoring"
                      profileCustomizations:
                        type: "object"
                        properties:
                          dynamicResourceAllocation:
                            type: "string"
                            description: "Whether resource claims are scheduled."
                            enum:
                            - ""
                            - "Enabled"
                            - "Disabled"
                        description: "Changes to the profile."
                      defaultNodeSelector:
                        type: "string"
                        description: "The node selector of projects that have none."
                      mastersSchedulable:
                        type: "boolean"
                        description: "Whether control-plane nodes take workloads."
                      policy:
                        type: "object"
                        properties:
                          name:
                            type: "string"
                            description: "The name of the object."
                        required:
                        - "name"
                        description: "A ConfigMap whose entry 'policy.cfg' holds a\
                          \ policy of the former kind."
                    description: "Settings of the scheduler."
                description: "Cluster-wide settings of the guest."
              operatorConfiguration:
                type: "object"
                properties:
                  clusterNetworkOperator:
                    type: "object"
                    properties:
                      disableMultiNetwork:
                        type: "boolean"
                        description: "Whether Multus is left out."
                        default: false
                        x-kubernetes-validations:
                        - rule: "self == oldSelf"
                          message: "disableMultiNetwork is immutable"
                      ovnKubernetesConfig:
                        type: "object"
                        x-kubernetes-validations:
                        - rule: "has(self.mtu) || !has(oldSelf.mtu)"
                          message: "mtu cannot be removed"
                        - rule: "has(self.ipv6) || !has(oldSelf.ipv6)"
                          message: "ipv6 cannot be removed"
                        - rule: "has(self.v4InternalSubnet) || !has(oldSelf.v4InternalSubnet)"
                          message: "v4InternalSubnet cannot be removed"
                        - rule: "has(self.v6InternalSubnet) || !has(oldSelf.v6InternalSubnet)"
                          message: "v6InternalSubnet cannot be removed"
                        - rule: "!self.?ipv4.internalJoinSubnet.hasValue() || self.ipv4.internalJoinSubnet\
                            \ != self.ipv4.?internalTransitSwitchSubnet.orValue('')"
                          message: "the two subnets of ipv4 must differ"
                        - rule: "!self.?ipv6.internalJoinSubnet.hasValue() || self.ipv6.internalJoinSubnet\
                            \ != self.ipv6.?internalTransitSwitchSubnet.orValue('')"
                          message: "the two subnets of ipv6 must differ"
                        - rule: "self.?ipv6.internalJoinSubnet.hasValue() || !oldSelf.?ipv6.internalJoinSubnet.hasValue()"
                          message: "ipv6.internalJoinSubnet cannot be removed"
                        - rule: "self.?ipv6.internalTransitSwitchSubnet.hasValue()\
                            \ || !oldSelf.?ipv6.internalTransitSwitchSubnet.hasValue()"
                          message: "ipv6.internalTransitSwitchSubnet cannot be removed"
                        properties:
                          mtu:
                            type: "integer"
                            format: "int32"
                            description: "The MTU of the overlay."
                            minimum: 576
                            maximum: 9216
                            x-kubernetes-validations:
                            - rule: "self == oldSelf"
                              message: "mtu is immutable"
                          ipv4:
                            type: "object"
                            properties:
                              internalJoinSubnet:
                                type: "string"
                                minLength: 9
                                maxLength: 18
                                x-kubernetes-validations:
                                - rule: "self.matches(r\"^(([01]?\\d?\\d|2[0-4]\\\
                                    d|25[0-5])\\.){3}([01]?\\d?\\d|2[0-4]\\d|25[0-5])/([12]?\\\
                                    d|30)$\")"
                                  message: "must be an IPv4 range of /30 or larger"
                                - rule: "!self.matches('^0+[.]')"
                                  message: "cannot be in 0.0.0.0/8"
                                description: "Between the gateway routers and the\
                                  \ cluster router."
                              internalTransitSwitchSubnet:
                                type: "string"
                                minLength: 9
                                maxLength: 18
                                x-kubernetes-validations:
                                - rule: "self.matches(r\"^(([01]?\\d?\\d|2[0-4]\\\
                                    d|25[0-5])\\.){3}([01]?\\d?\\d|2[0-4]\\d|25[0-5])/([12]?\\\
                                    d|30)$\")"
                                  message: "must be an IPv4 range of /30 or larger"
                                - rule: "!self.matches('^0+[.]')"
                                  message: "cannot be in 0.0.0.0/8"
                                description: "Between the nodes."
                            description: "The plugin's internal IPv4 ranges."
                            minProperties: 1
                          ipv6:
                            type: "object"
                            properties:
                              internalJoinSubnet:
                                type: "string"
                                x-kubernetes-validations:
                                - rule: "self == oldSelf"
                                  message: "internalJoinSubnet is immutable"
                                - rule: "isCIDR(self) && cidr(self).ip().family()\
                                    \ == 6 && cidr(self).prefixLength() <= 125"
                                  message: "must be an IPv6 range of /125 or larger"
                                description: "Between the gateway routers and the\
                                  \ cluster router."
                                minLength: 3
                                maxLength: 48
                              internalTransitSwitchSubnet:
                                type: "string"
                                x-kubernetes-validations:
                                - rule: "self == oldSelf"
                                  message: "internalTransitSwitchSubnet is immutable"
                                - rule: "isCIDR(self) && cidr(self).ip().family()\
                                    \ == 6 && cidr(self).prefixLength() <= 125"
                                  message: "must be an IPv6 range of /125 or larger"
                                description: "Between the nodes."
                                minLength: 3
                                maxLength: 48
                            description: "The plugin's internal IPv6 ranges."
                            minProperties: 1
                          v4InternalSubnet:
                            type: "string"
                            minLength: 9
                            maxLength: 18
                            x-kubernetes-validations:
                            - rule: "self.matches(r\"^(([01]?\\d?\\d|2[0-4]\\d|25[0-5])\\\
                                .){3}([01]?\\d?\\d|2[0-4]\\d|25[0-5])/([12]?\\d|30)$\"\
                                )"
                              message: "must be an IPv4 range of /30 or larger"
                            - rule: "!self.matches('^0+[.]')"
                              message: "cannot be in 0.0.0.0/8"
                            - rule: "self == oldSelf"
                              message: "v4InternalSubnet is immutable"
                            - rule: "isCIDR(self)"
                              message: "must be a range in CIDR notation, without\
                                \ leading zeros"
                            description: "An IPv4 range for the plugin's own use."
                          v6InternalSubnet:
                            type: "string"
                            x-kubernetes-validations:
                            - rule: "self == oldSelf"
                              message: "v6InternalSubnet is immutable"
                            - rule: "isCIDR(self) && cidr(self).ip().family() == 6\
                                \ && cidr(self).prefixLength() <= 125"
                              message: "must be an IPv6 range of /125 or larger"
                            description: "An IPv6 range for the plugin's own use."
                            minLength: 4
                            maxLength: 48
                        description: "Settings of OVN-Kubernetes."
                        minProperties: 1
                    x-kubernetes-validations:
                    - rule: "has(self.ovnKubernetesConfig) || !has(oldSelf.ovnKubernetesConfig)"
                      message: "ovnKubernetesConfig cannot be removed"
                    description: "Settings of the network operator."
                  ingressOperator:
                    type: "object"
                    properties:
                      endpointPublishingStrategy:
                        type: "object"
                        properties:
                          type:
                            type: "string"
                            description: "The way of publishing."
                            enum:
                            - "LoadBalancerService"
                            - "HostNetwork"
                            - "Private"
                            - "NodePortService"
                          loadBalancer:
                            type: "object"
                            properties:
                              scope:
                                type: "string"
                                description: "Whether it faces the internet."
                                enum:
                                - "Internal"
                                - "External"
                              dnsManagementPolicy:
                                type: "string"
                                description: "Whether its DNS record is made for you."
                                default: "Managed"
                                enum:
                                - "Managed"
                                - "Unmanaged"
                              allowedSourceRanges:
                                type: "array"
                                items:
                                  type: "string"
                                  pattern: "^(((1?\\d?\\d|2[0-4]\\d|25[0-5])\\.){3}(1?\\\
                                    d?\\d|2[0-4]\\d|25[0-5])/([12]?\\d|3[0-2])|(([0-9a-fA-F]{1,4}:){7}([0-9a-fA-F]{1,4}|:)|([0-9a-fA-F]{1,4}:){1,6}(:|(:[0-9a-fA-F]{1,4}))|([0-9a-fA-F]{1,4}:){1,5}(:[0-9a-fA-F]{1,4}){2}|([0-9a-fA-F]{1,4}:){1,4}(:[0-9a-fA-F]{1,4}){3}|([0-9a-fA-F]{1,4}:){1,3}(:[0-9a-fA-F]{1,4}){4}|([0-9a-fA-F]{1,4}:){1,2}(:[0-9a-fA-F]{1,4}){5}|([0-9a-fA-F]{1,4}:)(:[0-9a-fA-F]{1,4}){6}|:(:|(:[0-9a-fA-F]{1,4}){1,7}))(%.+)?/([1-9]?\\\
                                    d|1[01]\\d|12[0-8]))$"
                                description: "The only ranges that may connect."
                                nullable: true
                              providerParameters:
                                type: "object"
                                properties:
                                  type:
                                    type: "string"
                                    description: "The cloud."
                                    enum:
                                    - "AWS"
                                    - "Azure"
                                    - "BareMetal"
                                    - "GCP"
                                    - "Nutanix"
                                    - "OpenStack"
                                    - "VSphere"
                                    - "IBM"
                                  aws:
                                    type: "object"
                                    properties:
                                      type:
                                        type: "string"
                                        description: "The kind of load balancer."
                                        enum:
                                        - "Classic"
                                        - "NLB"
                                      classicLoadBalancer:
                                        type: "object"
                                        properties:
                                          connectionIdleTimeout:
                                            type: "string"
                                            description: "How long a connection may\
                                              \ be silent, such as 60s."
                                            format: "duration"
                                          subnets:
                                            type: "object"
                                            properties:
                                              ids:
                                                type: "array"
                                                items:
                                                  type: "string"
                                                  pattern: "^subnet-[0-9A-Za-z]+$"
                                                  minLength: 24
                                                  maxLength: 24
                                                maxItems: 10
                                                x-kubernetes-validations:
                                                - rule: "self.all(a, self.exists_one(b,\
                                                    \ a == b))"
                                                  message: "cannot have duplicates"
                                                description: "By ID."
                                              names:
                                                type: "array"
                                                items:
                                                  type: "string"
                                                  minLength: 1
                                                  maxLength: 256
                                                  x-kubernetes-validations:
                                                  - rule: "!self.matches('^subnet-|,')"
                                                    message: "cannot start with subnet-\
                                                      \ or hold a comma"
                                                maxItems: 10
                                                x-kubernetes-validations:
                                                - rule: "self.all(a, self.exists_one(b,\
                                                    \ a == b))"
                                                  message: "cannot have duplicates"
                                                description: "By name."
                                            description: "The subnets that it is in."
                                            x-kubernetes-validations:
                                            - rule: "size(self.?ids.orValue([])) +\
                                                \ size(self.?names.orValue([])) in\
                                                \ [1, 2, 3, 4, 5, 6, 7, 8, 9, 10]"
                                              message: "ids and names together must\
                                                \ have 1 to 10 items"
                                        description: "Settings of type Classic."
                                      networkLoadBalancer:
                                        type: "object"
                                        properties:
                                          subnets:
                                            type: "object"
                                            properties:
                                              ids:
                                                type: "array"
                                                items:
                                                  type: "string"
                                                  pattern: "^subnet-[0-9A-Za-z]+$"
                                                  minLength: 24
                                                  maxLength: 24
                                                maxItems: 10
                                                x-kubernetes-validations:
                                                - rule: "self.all(a, self.exists_one(b,\
                                                    \ a == b))"
                                                  message: "cannot have duplicates"
                                                description: "By ID."
                                              names:
                                                type: "array"
                                                items:
                                                  type: "string"
                                                  minLength: 1
                                                  maxLength: 256
                                                  x-kubernetes-validations:
                                                  - rule: "!self.matches('^subnet-|,')"
                                                    message: "cannot start with subnet-\
                                                      \ or hold a comma"
                                                maxItems: 10
                                                x-kubernetes-validations:
                                                - rule: "self.all(a, self.exists_one(b,\
                                                    \ a == b))"
                                                  message: "cannot have duplicates"
                                                description: "By name."
                                            description: "The subnets that it is in."
                                            x-kubernetes-validations:
                                            - rule: "size(self.?ids.orValue([])) +\
                                                \ size(self.?names.orValue([])) in\
                                                \ [1, 2, 3, 4, 5, 6, 7, 8, 9, 10]"
                                              message: "ids and names together must\
                                                \ have 1 to 10 items"
                                          eipAllocations:
                                            type: "array"
                                            items:
                                              type: "string"
                                              minLength: 26
                                              maxLength: 26
                                              x-kubernetes-validations:
                                              - rule: "self.matches(r\"^eipalloc-[0-9a-fA-F]{17}$\"\
                                                  )"
                                                message: "must be eipalloc- and 17\
                                                  \ hexadecimal digits"
                                            maxItems: 10
                                            x-kubernetes-validations:
                                            - rule: "self.all(a, self.exists_one(b,\
                                                \ a == b))"
                                              message: "cannot have duplicates"
                                            description: "Its elastic addresses."
                                          protocol:
                                            type: "string"
                                            description: "Whether connections start\
                                              \ with a PROXY header."
                                            enum:
                                            - "TCP"
                                            - "PROXY"
                                        description: "Settings of type NLB."
                                        x-kubernetes-validations:
                                        - rule: "!has(self.eipAllocations) || !has(self.subnets)\
                                            \ || size(self.eipAllocations) == size(self.subnets.?ids.orValue([]))\
                                            \ + size(self.subnets.?names.orValue([]))"
                                          message: "eipAllocations needs one item\
                                            \ for each subnet"
                                    required:
                                    - "type"
                                    description: "The settings of a router's load\
                                      \ balancer in AWS."
                                  gcp:
                                    type: "object"
                                    properties:
                                      clientAccess:
                                        type: "string"
                                        description: "Whether other regions reach\
                                          \ an internal load balancer."
                                        enum:
                                        - "Global"
                                        - "Local"
                                    description: "Its settings in Google Cloud."
                                  ibm:
                                    type: "object"
                                    properties:
                                      protocol:
                                        type: "string"
                                        description: "Whether connections start with\
                                          \ a PROXY header."
                                        enum:
                                        - ""
                                        - "TCP"
                                        - "PROXY"
                                    description: "Its settings in IBM Cloud."
                                  openstack:
                                    type: "object"
                                    properties:
                                      floatingIP:
                                        type: "string"
                                        description: "Its public address."
                                        x-kubernetes-validations:
                                        - rule: "isIP(self)"
                                          message: "must be an IP address"
                                    description: "Its settings in OpenStack."
                                required:
                                - "type"
                                x-kubernetes-validations:
                                - rule: "!has(self.openstack) || (has(self.type) &&\
                                    \ self.type == 'OpenStack')"
                                  message: "openstack needs type: OpenStack"
                                description: "Settings of the cloud that provides\
                                  \ it."
                            required:
                            - "scope"
                            - "dnsManagementPolicy"
                            description: "Settings of type LoadBalancerService."
                            x-kubernetes-validations:
                            - rule: "self.scope != 'Internal' || !self.?providerParameters.aws.networkLoadBalancer.eipAllocations.hasValue()"
                              message: "eipAllocations needs scope External"
                            - rule: "self.scope != 'Internal' || self.?providerParameters.openstack.floatingIP.orValue('')\
                                \ == ''"
                              message: "floatingIP needs scope External"
                          hostNetwork:
                            type: "object"
                            properties:
                              protocol:
                                type: "string"
                                description: "Whether connections start with a PROXY\
                                  \ header."
                                enum:
                                - ""
                                - "TCP"
                                - "PROXY"
                              httpPort:
                                type: "integer"
                                format: "int32"
                                description: "The port for HTTP."
                                default: 80
                                minimum: 0
                                maximum: 65535
                              httpsPort:
                                type: "integer"
                                format: "int32"
                                description: "The port for HTTPS."
                                default: 443
                                minimum: 0
                                maximum: 65535
                              statsPort:
                                type: "integer"
                                format: "int32"
                                description: "The port for statistics and health checks."
                                default: 1936
                                minimum: 0
                                maximum: 65535
                            description: "Settings of type HostNetwork."
                          nodePort:
                            type: "object"
                            properties:
                              protocol:
                                type: "string"
                                description: "Whether connections start with a PROXY\
                                  \ header."
                                enum:
                                - ""
                                - "TCP"
                                - "PROXY"
                            description: "Settings of type NodePortService."
                          private:
                            type: "object"
                            properties:
                              protocol:
                                type: "string"
                                description: "Whether connections start with a PROXY\
                                  \ header."
                                enum:
                                - ""
                                - "TCP"
                                - "PROXY"
                            description: "Settings of type Private."
                        required:
                        - "type"
                        x-kubernetes-preserve-unknown-fields: true
                        description: "How the default router is reached."
                    description: "Settings of the ingress operator."
                description: "Settings of OpenShift's operators."
              monitoring:
                type: "object"
                properties:
                  metricsSet:
                    type: "string"
                    description: "The metrics that the management cluster collects."
                    enum:
                    - "Telemetry"
                    - "SRE"
                    - "All"
                  metricsForwarding:
                    type: "object"
                    properties:
                      mode:
                        type: "string"
                        description: "Whether they are passed on."
                        enum:
                        - "Forward"
                        - "None"
                      metricsSet:
                        type: "string"
                        description: "Which of them."
                        enum:
                        - "Telemetry"
                        - "SRE"
                        - "All"
                    required:
                    - "mode"
                    description: "Passes control-plane metrics on to the guest."
                description: "Settings of control-plane metrics."
                minProperties: 1
            required:
            - "releaseImage"
            - "platform"
            - "pullSecret"
            - "services"
            - "etcd"
            - "issuerURL"
            - "infraID"
            - "dns"
            - "sshKey"
            x-kubernetes-validations:
            - rule: "has(self.secretEncryption) || !has(oldSelf.secretEncryption)"
              message: "secretEncryption cannot be removed"
            - rule: "size(self.services) >= (self.platform.type == 'IBMCloud' ? 3\
                \ : 4)"
              message: "services needs APIServer, Ignition, Konnectivity and OAuthServer"
            - rule: "!self.?operatorConfiguration.clusterNetworkOperator.disableMultiNetwork.orValue(false)\
                \ || self.?networking.networkType.orValue('') == 'Other'"
              message: "disableMultiNetwork needs networking.networkType: Other"
            description: "A HostedCluster's spec, with references that point into\
              \ the control-plane namespace."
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
                description: "The state of the resource, aspect by aspect."
                maxItems: 100
                x-kubernetes-list-type: "map"
                x-kubernetes-list-map-keys:
                - "type"
              controlPlaneEndpoint:
                type: "object"
                properties:
                  host:
                    type: "string"
                    description: "A DNS name or an IP address."
                    maxLength: 255
                  port:
                    type: "integer"
                    format: "int32"
                    description: "The TCP port."
                required:
                - "host"
                - "port"
                description: "Where an API server answers."
              kubeConfig:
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
                description: "The Secret that gives admin access."
              ready:
                type: "boolean"
                description: "Whether the API server answers."
                default: false
              initialized:
                type: "boolean"
                description: "Whether the API server has ever answered."
                default: false
              releaseImage:
                type: "string"
                description: "The release that every component last ran."
                maxLength: 255
              version:
                type: "string"
                description: "The version of that release."
                maxLength: 255
              customKubeconfig:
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
                description: "The Secret with an admin kubeconfig for kubeAPIServerDNSName."
              kubeadminPassword:
                type: "object"
                properties:
                  name:
                    type: "string"
                    description: "The name of the object."
                    default: ""
                description: "The Secret with the password of the user kubeadmin."
                x-kubernetes-map-type: "atomic"
              lastReleaseImageTransitionTime:
                type: "string"
                format: "date-time"
                description: "When releaseImage last changed."
              versionStatus:
                type: "object"
                properties:
                  desired:
                    type: "object"
                    properties:
                      image:
                        type: "string"
                        description: "The release image."
                      version:
                        type: "string"
                        description: "Its version."
                      url:
                        type: "string"
                        description: "Its release notes."
                      channels:
                        type: "array"
                        items:
                          type: "string"
                        description: "The update channels that have it."
                        x-kubernetes-list-type: "set"
                    required:
                    - "image"
                    - "version"
                    description: "The release being rolled out, or running."
                  history:
                    type: "array"
                    items:
                      type: "object"
                      properties:
                        state:
                          type: "string"
                          enum:
                          - "Completed"
                          - "Partial"
                          description: "Completed once every component ran it."
                        image:
                          type: "string"
                          description: "The release image."
                        version:
                          type: "string"
                          description: "Its version."
                        startedTime:
                          type: "string"
                          format: "date-time"
                          description: "When the rollout began."
                        completionTime:
                          type: "string"
                          format: "date-time"
                          description: "When it ended or was superseded."
                          nullable: true
                        verified:
                          type: "boolean"
                          description: "Whether the image's signature was checked."
                        acceptedRisks:
                          type: "string"
                          description: "The warnings that were overridden to start\
                            \ it."
                      required:
                      - "state"
                      - "image"
                      - "startedTime"
                      - "completionTime"
                      - "verified"
                      description: "One rollout."
                    description: "Rollouts, newest first."
                  observedGeneration:
                    type: "integer"
                    format: "int64"
                    description: "The generation of the spec that this describes."
                  availableUpdates:
                    type: "array"
                    items:
                      type: "object"
                      properties:
                        image:
                          type: "string"
                          description: "The release image."
                        version:
                          type: "string"
                          description: "Its version."
                        url:
                          type: "string"
                          description: "Its release notes."
                        channels:
                          type: "array"
                          items:
                            type: "string"
                          description: "The update channels that have it."
                          x-kubernetes-list-type: "set"
                      required:
                      - "image"
                      - "version"
                      description: "A release with its version."
                    description: "Releases that an update service recommends."
                    nullable: true
                    maxItems: 100
                  conditionalUpdates:
                    type: "array"
                    items:
                      type: "object"
                      properties:
                        release:
                          type: "object"
                          properties:
                            image:
                              type: "string"
                              description: "The release image."
                            version:
                              type: "string"
                              description: "Its version."
                            url:
                              type: "string"
                              description: "Its release notes."
                            channels:
                              type: "array"
                              items:
                                type: "string"
                              description: "The update channels that have it."
                              x-kubernetes-list-type: "set"
                          required:
                          - "image"
                          - "version"
                          description: "A release with its version."
                        risks:
                          type: "array"
                          items:
                            type: "object"
                            properties:
                              name:
                                type: "string"
                                description: "A stable word for it."
                                minLength: 1
                              message:
                                type: "string"
                                description: "What happens."
                                minLength: 1
                              url:
                                type: "string"
                                description: "Where to read more."
                                format: "uri"
                                minLength: 1
                              matchingRules:
                                type: "array"
                                items:
                                  type: "object"
                                  properties:
                                    type:
                                      type: "string"
                                      description: "The kind of test."
                                      enum:
                                      - "Always"
                                      - "PromQL"
                                    promql:
                                      type: "object"
                                      properties:
                                        promql:
                                          type: "string"
                                          description: "A query that gives 1 if it\
                                            \ is affected, and 0 if not."
                                      required:
                                      - "promql"
                                      description: "The test of type PromQL."
                                  required:
                                  - "type"
                                  description: "Tells whether a cluster is affected."
                                description: "Tell whether a cluster is affected;\
                                  \ the first that can be evaluated decides."
                                minItems: 1
                            required:
                            - "name"
                            - "message"
                            - "url"
                            - "matchingRules"
                            description: "A known problem of an update."
                          description: "What may go wrong."
                          minItems: 1
                          maxItems: 200
                          x-kubernetes-list-type: "map"
                          x-kubernetes-list-map-keys:
                          - "name"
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
                                description: "The generation of the spec that this\
                                  \ describes."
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
                          description: "Whether it is recommended for this cluster."
                          x-kubernetes-list-type: "map"
                          x-kubernetes-list-map-keys:
                          - "type"
                      required:
                      - "release"
                      - "risks"
                      description: "An update with known risks."
                    description: "Releases that it recommends unless a risk applies."
                    maxItems: 100
                required:
                - "desired"
                - "observedGeneration"
                - "availableUpdates"
                description: "The release that a cluster is heading for, and those\
                  \ that it has run."
              controlPlaneVersion:
                type: "object"
                properties:
                  desired:
                    type: "object"
                    properties:
                      image:
                        type: "string"
                        description: "The release image."
                      version:
                        type: "string"
                        description: "Its version."
                      url:
                        type: "string"
                        description: "Its release notes."
                      channels:
                        type: "array"
                        items:
                          type: "string"
                        description: "The update channels that have it."
                        x-kubernetes-list-type: "set"
                    required:
                    - "image"
                    - "version"
                    description: "The release being rolled out, or running."
                  history:
                    type: "array"
                    items:
                      type: "object"
                      properties:
                        state:
                          type: "string"
                          enum:
                          - "Completed"
                          - "Partial"
                          description: "Completed once every component ran it."
                        image:
                          type: "string"
                          description: "The release image."
                          minLength: 1
                          maxLength: 447
                        version:
                          type: "string"
                          description: "Its version."
                          minLength: 1
                          maxLength: 64
                          x-kubernetes-validations:
                          - rule: "self.matches(r\"^\\d+\\.\\d+\\.\\d+\")"
                            message: "must start with X.Y.Z"
                        startedTime:
                          type: "string"
                          format: "date-time"
                          description: "When the rollout began."
                        completionTime:
                          type: "string"
                          format: "date-time"
                          description: "When it ended or was superseded."
                      required:
                      - "state"
                      - "image"
                      - "version"
                      - "startedTime"
                      description: "One rollout."
                    description: "Rollouts, newest first."
                    minItems: 1
                    maxItems: 100
                  observedGeneration:
                    type: "integer"
                    format: "int64"
                    description: "The generation of the spec that this describes."
                    minimum: 1
                    maximum: 9007199254740992
                required:
                - "desired"
                description: "The release history of the control plane alone."
              oauthCallbackURLTemplate:
                type: "string"
                description: "The callback URL to register with identity providers."
                maxLength: 255
              externalManagedControlPlane:
                type: "boolean"
                description: "Tells Cluster API that no node runs the control plane."
                default: true
              nodeCount:
                type: "integer"
                format: "int64"
                description: "The number of the guest's nodes."
              platform:
                type: "object"
                properties:
                  aws:
                    type: "object"
                    properties:
                      defaultWorkerSecurityGroupID:
                        type: "string"
                        description: "The security group of pools that name none."
                        maxLength: 255
                    description: "What was made in AWS."
                description: "What was made on the platform."
              configuration:
                type: "object"
                properties:
                  authentication:
                    type: "object"
                    properties:
                      integratedOAuthMetadata:
                        type: "object"
                        properties:
                          name:
                            type: "string"
                            description: "The name of the object."
                        required:
                        - "name"
                        description: "The ConfigMap that describes the built-in OAuth\
                          \ server."
                      oidcClients:
                        type: "array"
                        items:
                          type: "object"
                          properties:
                            componentNamespace:
                              type: "string"
                              description: "Its namespace."
                              minLength: 1
                              maxLength: 63
                            componentName:
                              type: "string"
                              description: "Its name."
                              minLength: 1
                              maxLength: 256
                            currentOIDCClients:
                              type: "array"
                              items:
                                type: "object"
                                properties:
                                  oidcProviderName:
                                    type: "string"
                                    description: "The provider."
                                    minLength: 1
                                  issuerURL:
                                    type: "string"
                                    description: "Its issuer."
                                    pattern: "^https://\\S"
                                  clientID:
                                    type: "string"
                                    description: "The client's ID."
                                    minLength: 1
                                required:
                                - "oidcProviderName"
                                - "issuerURL"
                                - "clientID"
                                description: "A client in use."
                              description: "The clients that it uses."
                              x-kubernetes-list-type: "map"
                              x-kubernetes-list-map-keys:
                              - "issuerURL"
                              - "clientID"
                            consumingUsers:
                              type: "array"
                              items:
                                type: "string"
                                pattern: "^system:serviceaccount:[a-z0-9]([-a-z0-9]*[a-z0-9])?:[a-z0-9]([-a-z0-9]*[a-z0-9])?(\\\
                                  .[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$"
                                minLength: 1
                                maxLength: 512
                              description: "The service accounts that may read the\
                                \ client's Secret."
                              maxItems: 5
                              x-kubernetes-list-type: "set"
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
                                    description: "The cause, and what to do about\
                                      \ it."
                                    maxLength: 32768
                                  observedGeneration:
                                    type: "integer"
                                    format: "int64"
                                    description: "The generation of the spec that\
                                      \ this describes."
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
                              description: "Its state, aspect by aspect."
                              x-kubernetes-list-type: "map"
                              x-kubernetes-list-map-keys:
                              - "type"
                          required:
                          - "componentNamespace"
                          - "componentName"
                          description: "A component that signs users in."
                        description: "The components that can use an OIDC provider."
                        maxItems: 20
                        x-kubernetes-list-type: "map"
                        x-kubernetes-list-map-keys:
                        - "componentNamespace"
                        - "componentName"
                    description: "The state of signing in."
                description: "What the guest reports of its configuration."
              secretEncryption:
                type: "object"
                properties:
                  activeKey:
                    type: "object"
                    properties:
                      provider:
                        type: "string"
                        description: "Who holds the key."
                        enum:
                        - "Azure"
                        - "AWS"
                        - "IBMCloud"
                        - "AESCBC"
                      aescbc:
                        type: "object"
                        properties:
                          secret:
                            type: "object"
                            properties:
                              name:
                                type: "string"
                                description: "Its name."
                                minLength: 1
                                maxLength: 253
                                x-kubernetes-validations:
                                - rule: "self.matches(r\"^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\\\
                                    .[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$\")"
                                  message: "must be the name of a Secret"
                            required:
                            - "name"
                            description: "The Secret that holds the key."
                          dataHash:
                            type: "string"
                            description: "A hash of the key."
                            minLength: 1
                            maxLength: 64
                        required:
                        - "secret"
                        - "dataHash"
                        description: "A key in a Secret."
                      aws:
                        type: "object"
                        properties:
                          arn:
                            type: "string"
                            description: "The ARN of the key."
                            minLength: 1
                            maxLength: 2048
                            x-kubernetes-validations:
                            - rule: "self.matches(r\"^arn:\")"
                              message: "must be an ARN"
                        required:
                        - "arn"
                        description: "A key in AWS KMS."
                      azure:
                        type: "object"
                        properties:
                          keyVaultName:
                            type: "string"
                            description: "The vault."
                            minLength: 1
                            maxLength: 255
                          keyName:
                            type: "string"
                            description: "The key."
                            minLength: 1
                            maxLength: 255
                          keyVersion:
                            type: "string"
                            description: "Its version."
                            minLength: 1
                            maxLength: 255
                        required:
                        - "keyVaultName"
                        - "keyName"
                        - "keyVersion"
                        description: "A key in an Azure vault."
                      ibmCloud:
                        type: "object"
                        properties:
                          crkID:
                            type: "string"
                            description: "The key."
                            minLength: 1
                            maxLength: 255
                          instanceID:
                            type: "string"
                            description: "The service instance that holds it."
                            minLength: 1
                            maxLength: 255
                          correlationID:
                            type: "string"
                            description: "Marks this cluster's requests in the service's\
                              \ logs."
                            minLength: 1
                            maxLength: 255
                          url:
                            type: "string"
                            description: "The endpoint of the service."
                            minLength: 1
                            maxLength: 2048
                            x-kubernetes-validations:
                            - rule: "self.matches(r\"^https://\")"
                              message: "must be an https:// URL"
                          keyVersion:
                            type: "integer"
                            format: "int64"
                            description: "Grows with each new key."
                            minimum: 0
                            maximum: 2147483647
                        required:
                        - "crkID"
                        - "instanceID"
                        - "correlationID"
                        - "url"
                        - "keyVersion"
                        description: "A root key in IBM Key Protect."
                    required:
                    - "provider"
                    x-kubernetes-validations:
                    - rule: "!has(self.aescbc) || (has(self.provider) && self.provider\
                        \ == 'AESCBC')"
                      message: "aescbc needs provider: AESCBC"
                    - rule: "has(self.aescbc) || !(has(self.provider) && self.provider\
                        \ == 'AESCBC')"
                      message: "provider: AESCBC needs aescbc"
                    - rule: "!has(self.aws) || (has(self.provider) && self.provider\
                        \ == 'AWS')"
                      message: "aws needs provider: AWS"
                    - rule: "has(self.aws) || !(has(self.provider) && self.provider\
                        \ == 'AWS')"
                      message: "provider: AWS needs aws"
                    - rule: "!has(self.azure) || (has(self.provider) && self.provider\
                        \ == 'Azure')"
                      message: "azure needs provider: Azure"
                    - rule: "has(self.azure) || !(has(self.provider) && self.provider\
                        \ == 'Azure')"
                      message: "provider: Azure needs azure"
                    - rule: "!has(self.ibmCloud) || (has(self.provider) && self.provider\
                        \ == 'IBMCloud')"
                      message: "ibmCloud needs provider: IBMCloud"
                    - rule: "has(self.ibmCloud) || !(has(self.provider) && self.provider\
                        \ == 'IBMCloud')"
                      message: "provider: IBMCloud needs ibmCloud"
                    description: "The key that all data is encrypted with."
                  targetKey:
                    type: "object"
                    properties:
                      provider:
                        type: "string"
                        description: "Who holds the key."
                        enum:
                        - "Azure"
                        - "AWS"
                        - "IBMCloud"
                        - "AESCBC"
                      aescbc:
                        type: "object"
                        properties:
                          secret:
                            type: "object"
                            properties:
                              name:
                                type: "string"
                                description: "Its name."
                                minLength: 1
                                maxLength: 253
                                x-kubernetes-validations:
                                - rule: "self.matches(r\"^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\\\
                                    .[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$\")"
                                  message: "must be the name of a Secret"
                            required:
                            - "name"
                            description: "The Secret that holds the key."
                          dataHash:
                            type: "string"
                            description: "A hash of the key."
                            minLength: 1
                            maxLength: 64
                        required:
                        - "secret"
                        - "dataHash"
                        description: "A key in a Secret."
                      aws:
                        type: "object"
                        properties:
                          arn:
                            type: "string"
                            description: "The ARN of the key."
                            minLength: 1
                            maxLength: 2048
                            x-kubernetes-validations:
                            - rule: "self.matches(r\"^arn:\")"
                              message: "must be an ARN"
                        required:
                        - "arn"
                        description: "A key in AWS KMS."
                      azure:
                        type: "object"
                        properties:
                          keyVaultName:
                            type: "string"
                            description: "The vault."
                            minLength: 1
                            maxLength: 255
                          keyName:
                            type: "string"
                            description: "The key."
                            minLength: 1
                            maxLength: 255
                          keyVersion:
                            type: "string"
                            description: "Its version."
                            minLength: 1
                            maxLength: 255
                        required:
                        - "keyVaultName"
                        - "keyName"
                        - "keyVersion"
                        description: "A key in an Azure vault."
                      ibmCloud:
                        type: "object"
                        properties:
                          crkID:
                            type: "string"
                            description: "The key."
                            minLength: 1
                            maxLength: 255
                          instanceID:
                            type: "string"
                            description: "The service instance that holds it."
                            minLength: 1
                            maxLength: 255
                          correlationID:
                            type: "string"
                            description: "Marks this cluster's requests in the service's\
                              \ logs."
                            minLength: 1
                            maxLength: 255
                          url:
                            type: "string"
                            description: "The endpoint of the service."
                            minLength: 1
                            maxLength: 2048
                            x-kubernetes-validations:
                            - rule: "self.matches(r\"^https://\")"
                              message: "must be an https:// URL"
                          keyVersion:
                            type: "integer"
                            format: "int64"
                            description: "Grows with each new key."
                            minimum: 0
                            maximum: 2147483647
                        required:
                        - "crkID"
                        - "instanceID"
                        - "correlationID"
                        - "url"
                        - "keyVersion"
                        description: "A root key in IBM Key Protect."
                    required:
                    - "provider"
                    x-kubernetes-validations:
                    - rule: "!has(self.aescbc) || (has(self.provider) && self.provider\
                        \ == 'AESCBC')"
                      message: "aescbc needs provider: AESCBC"
                    - rule: "has(self.aescbc) || !(has(self.provider) && self.provider\
                        \ == 'AESCBC')"
                      message: "provider: AESCBC needs aescbc"
                    - rule: "!has(self.aws) || (has(self.provider) && self.provider\
                        \ == 'AWS')"
                      message: "aws needs provider: AWS"
                    - rule: "has(self.aws) || !(has(self.provider) && self.provider\
                        \ == 'AWS')"
                      message: "provider: AWS needs aws"
                    - rule: "!has(self.azure) || (has(self.provider) && self.provider\
                        \ == 'Azure')"
                      message: "azure needs provider: Azure"
                    - rule: "has(self.azure) || !(has(self.provider) && self.provider\
                        \ == 'Azure')"
                      message: "provider: Azure needs azure"
                    - rule: "!has(self.ibmCloud) || (has(self.provider) && self.provider\
                        \ == 'IBMCloud')"
                      message: "ibmCloud needs provider: IBMCloud"
                    - rule: "has(self.ibmCloud) || !(has(self.provider) && self.provider\
                        \ == 'IBMCloud')"
                      message: "provider: IBMCloud needs ibmCloud"
                    description: "The key that a rotation is heading for."
                  history:
                    type: "array"
                    items:
                      type: "object"
                      properties:
                        from:
                          type: "object"
                          properties:
                            provider:
                              type: "string"
                              description: "Who holds the key."
                              enum:
                              - "Azure"
                              - "AWS"
                              - "IBMCloud"
                              - "AESCBC"
                            fingerprint:
                              type: "string"
                              description: "A hash of its identity."
                              minLength: 1
                              maxLength: 64
                          required:
                          - "provider"
                          - "fingerprint"
                          description: "The key before."
                        to:
                          type: "object"
                          properties:
                            provider:
                              type: "string"
                              description: "Who holds the key."
                              enum:
                              - "Azure"
                              - "AWS"
                              - "IBMCloud"
                              - "AESCBC"
                            fingerprint:
                              type: "string"
                              description: "A hash of its identity."
                              minLength: 1
                              maxLength: 64
                          required:
                          - "provider"
                          - "fingerprint"
                          description: "The key after."
                        state:
                          type: "string"
                          description: "How far it has come."
                          enum:
                          - "ReadOnlyDeploy"
                          - "WritePromote"
                          - "Migrating"
                          - "Completed"
                          - "Interrupted"
                        startedTime:
                          type: "string"
                          format: "date-time"
                          description: "When it began."
                        completionTime:
                          type: "string"
                          format: "date-time"
                          description: "When it ended."
                      required:
                      - "from"
                      - "to"
                      - "state"
                      - "startedTime"
                      description: "One change of key."
                    description: "Rotations, newest first."
                    minItems: 1
                    maxItems: 5
                description: "The keys that encrypt Secrets, and their rotations."
                minProperties: 1
              autoNode:
                type: "object"
                properties:
                  nodeCount:
                    type: "integer"
                    format: "int32"
                    description: "The nodes that have joined."
                    minimum: 0
                  nodeClaimCount:
                    type: "integer"
                    format: "int32"
                    description: "The machines asked for."
                    minimum: 0
                  vcpus:
                    type: "integer"
                    format: "int32"
                    description: "Their virtual CPUs."
                    minimum: 0
                    maximum: 1000000
                description: "What automatic provisioning has made."
                minProperties: 1
            required:
            - "ready"
            - "initialized"
            description: "What is known of a control plane."
