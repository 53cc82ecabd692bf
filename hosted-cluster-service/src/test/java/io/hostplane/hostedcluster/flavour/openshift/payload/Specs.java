package io.hostplane.hostedcluster.flavour.openshift.payload;

import io.fabric8.kubernetes.api.model.Secret;
import io.hostplane.common.apply.Secrets;
import java.util.Map;

/** A spec patch for each way of running on a platform, by a name that can be a cluster's. */
public final class Specs {
    private static final String ID = "12345678-1234-1234-1234-123456789012";
    private static final String NETWORK =
            "/subscriptions/" + ID + "/resourceGroups/network/providers/Microsoft.Network";
    private static final String ROLE = "arn:aws:iam::123456789012:role/";

    public static final String AWS = """
            platform:
              type: AWS
              aws:
                region: us-east-1
                resourceTags: [{key: team, value: a}]
                rolesRef:
                  ingressARN: ROLE/ingress
                  imageRegistryARN: ROLE/registry
                  storageARN: ROLE/storage
                  networkARN: ROLE/network
                  kubeCloudControllerARN: ROLE/cloud
                  nodePoolManagementARN: ROLE/machines
                  controlPlaneOperatorARN: ROLE/operator
            """.replace("ROLE/", ROLE);

    private static final String AZURE = """
            services:
              - {service: APIServer, servicePublishingStrategy: {type: LoadBalancer}}
              - {service: Ignition, servicePublishingStrategy: {type: Route}}
              - {service: Konnectivity, servicePublishingStrategy: {type: Route}}
              - {service: OAuthServer, servicePublishingStrategy: {type: Route}}
            platform:
              type: Azure
              azure:
                cloud: AzurePublicCloud
                location: eastus
                resourceGroup: guests
                tenantID: UUID
                subscriptionID: UUID
                vnetID: NETWORK/virtualNetworks/vnet
                subnetID: NETWORK/virtualNetworks/vnet/subnets/workers
                securityGroupID: NETWORK/networkSecurityGroups/workers
                azureAuthenticationConfig:
            """;
    private static final String AZURE_KMS = """
            secretEncryption:
              type: kms
              kms: {provider: Azure, azure: {activeKey: {keyVaultName: vault, keyName: key, keyVersion: "1"}, %s: WHO}}
            """;

    private static final Map<String, String> ALL = Map.of(
            "none", "platform: {type: None}",
            "agent", "platform: {type: Agent, agent: {agentNamespace: default}}",
            "aws", AWS + """
                    secretEncryption:
                      type: kms
                      kms: {provider: AWS, aws: {region: us-east-1, activeKey: {arn: "arn:aws:kms:us-east-1:123456789012:key/a"}, auth: {awsKms: "%skms"}}}
                    """.formatted(ROLE),
            "azure-workload", azure("workloadIdentity", "{clientID: UUID}", """
                          azureAuthenticationConfigType: WorkloadIdentities
                          workloadIdentities:
                            {cloudProvider: WHO, nodePoolManagement: WHO, controlPlaneOperator: WHO, imageRegistry: WHO, ingress: WHO, network: WHO, disk: WHO, file: WHO}
                    """),
            "azure-managed", azure("kms", "{credentialsSecretName: certificate, objectEncoding: utf-8}", """
                          azureAuthenticationConfigType: ManagedIdentities
                          managedIdentities:
                            controlPlane:
                              {managedIdentitiesKeyVault: {name: vault, tenantID: UUID}, cloudProvider: WHO, nodePoolManagement: WHO, controlPlaneOperator: WHO, ingress: WHO, network: WHO, disk: WHO, file: WHO}
                            dataPlane: {imageRegistryMSIClientID: UUID, diskMSIClientID: UUID, fileMSIClientID: UUID}
                    """),
            "ibmcloud", """
                    platform: {type: IBMCloud}
                    secretEncryption:
                      type: kms
                      kms:
                        provider: IBMCloud
                        ibmcloud:
                          region: us-south
                          auth: {type: Unmanaged, unmanaged: {credentials: {name: cloud}}}
                          keyList: [{crkID: a, instanceID: b, correlationID: c, url: "https://kms.example", keyVersion: 1}]
                    """,
            "kubevirt", "platform: {type: KubeVirt}",
            "kubevirt-remote",
                    "platform: {type: KubeVirt, kubevirt: {credentials: {infraNamespace: vms, infraKubeConfigSecret: {name: cloud, key: config}}}}",
            "powervs", """
                    platform:
                      type: PowerVS
                      powervs:
                        accountID: account
                        cisInstanceCRN: "crn:v1:a"
                        resourceGroup: guests
                        region: dal
                        zone: dal10
                        serviceInstanceID: instance
                        subnet: {name: workers}
                        vpc: {name: vpc, region: us-south}
                        kubeCloudControllerCreds: {name: cloud}
                        nodePoolManagementCreds: {name: cloud}
                        ingressOperatorCloudCreds: {name: cloud}
                        storageOperatorCloudCreds: {name: cloud}
                        imageRegistryOperatorCloudCreds: {name: cloud}
                    """);

    private Specs() {}

    public static String of(String name) {
        return ALL.get(name);
    }

    /** The one Secret that all of these refer to. */
    static Secret credentials(String namespace) {
        return Secrets.of(
                namespace,
                "cloud",
                Map.of(
                        "iam_apikey", "key",
                        "ibmcloud_api_key", "key",
                        "ibm-credentials.env", "IBMCLOUD_APIKEY=key",
                        "config",
                                "{apiVersion: v1, kind: Config, clusters: [{name: a, cluster: {server: 'https://infra.example'}}], users: [{name: a, user: {token: t}}], contexts: [{name: a, context: {cluster: a, user: a}}], current-context: a}"));
    }

    private static String azure(String kmsField, String identity, String authentication) {
        return (AZURE + authentication + AZURE_KMS.formatted(kmsField))
                .replace("WHO", identity)
                .replace("NETWORK", NETWORK)
                .replace("UUID", ID);
    }
}
