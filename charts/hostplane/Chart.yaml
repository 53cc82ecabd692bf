apiVersion: v2
name: hostplane
description: Runs Kubernetes control planes as workloads of this cluster
type: application
version: 0.1.0-SNAPSHOT
appVersion: 0.1.0-SNAPSHOT
kubeVersion: ">=1.30.0-0"
keywords: [kubernetes, hosted-control-planes, hypershift]
annotations:
  artifacthub.io/license: Apache-2.0
