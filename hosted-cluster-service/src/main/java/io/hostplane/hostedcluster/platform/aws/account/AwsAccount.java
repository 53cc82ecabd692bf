package io.hostplane.hostedcluster.platform.aws.account;

import io.hostplane.common.Checks;
import io.hostplane.common.management.ManagementSettingsCache;
import io.hostplane.common.release.Egress;
import io.hostplane.support.aws.AwsClients;
import java.util.Optional;
import org.springframework.stereotype.Component;
import software.amazon.awssdk.awscore.exception.AwsServiceException;
import software.amazon.awssdk.services.ec2.Ec2Client;
import software.amazon.awssdk.services.elasticloadbalancingv2.ElasticLoadBalancingV2Client;

/** The clients of the management cluster's own account. They block. */
@Component
@OnPrivateAws
public final class AwsAccount implements AutoCloseable {
    private final Ec2Client ec2;
    private final ElasticLoadBalancingV2Client loadBalancing;

    AwsAccount(AwsProperties properties, ManagementSettingsCache management) {
        String switchedBy = "hostplane.openshift.private-platform";
        Checks.require(
                properties.region().matches("[-a-z0-9]+"),
                switchedBy + " needs hostplane.aws.region, or AWS_REGION. Set it to a name such as us-east-1.");
        properties.key().check("hostplane.aws");
        Egress egress = new Egress(management);
        ec2 = AwsClients.configure(
                        Ec2Client.builder(), properties.region(), properties.endpoint(), properties.key(), egress)
                .build();
        loadBalancing = AwsClients.configure(
                        ElasticLoadBalancingV2Client.builder(),
                        properties.region(),
                        properties.endpoint(),
                        properties.key(),
                        egress)
                .build();
    }

    public Ec2Client ec2() {
        return ec2;
    }

    public ElasticLoadBalancingV2Client loadBalancing() {
        return loadBalancing;
    }

    /** Empty for a type that EC2 does not know. */
    public Optional<Integer> virtualCpus(String instanceType) {
        try {
            return ec2
                    .describeInstanceTypes(request -> request.instanceTypesWithStrings(instanceType))
                    .instanceTypes()
                    .stream()
                    .map(type -> type.vCpuInfo().defaultVCpus())
                    .findFirst();
        } catch (AwsServiceException e) {
            if (!AwsClients.code(e).equals("InvalidInstanceType")) {
                throw e;
            }
            return Optional.empty();
        }
    }

    @Override
    public void close() {
        ec2.close();
        loadBalancing.close();
    }
}
