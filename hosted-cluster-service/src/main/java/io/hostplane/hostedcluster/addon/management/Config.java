package io.hostplane.hostedcluster.addon.management;

import io.fabric8.kubernetes.api.model.Namespaced;
import io.fabric8.kubernetes.model.annotation.Group;
import io.fabric8.kubernetes.model.annotation.Kind;
import io.fabric8.kubernetes.model.annotation.Plural;
import io.fabric8.kubernetes.model.annotation.Version;
import io.hostplane.hostedcluster.resource.ExternalResource;

/** OpenShift's configuration of the management cluster. */
public final class Config {
    static final String SINGLETON = "cluster";

    private Config() {}

    /** The cluster-wide proxy. */
    @Group("config.openshift.io")
    @Version("v1")
    @Kind("Proxy")
    @Plural("proxies")
    public static final class Proxy extends ExternalResource {}

    /** Names the CAs of registries. */
    @Group("config.openshift.io")
    @Version("v1")
    @Kind("Image")
    @Plural("images")
    public static final class Image extends ExternalResource {}

    /** Registry mirrors. */
    @Group("config.openshift.io")
    @Version("v1")
    @Kind("ImageDigestMirrorSet")
    @Plural("imagedigestmirrorsets")
    public static final class MirrorSet extends ExternalResource {}

    /** Registry mirrors, in the older API. */
    @Group("operator.openshift.io")
    @Version("v1alpha1")
    @Kind("ImageContentSourcePolicy")
    @Plural("imagecontentsourcepolicies")
    public static final class SourcePolicy extends ExternalResource {}

    /** A router. */
    @Group("operator.openshift.io")
    @Version("v1")
    @Kind("IngressController")
    @Plural("ingresscontrollers")
    public static final class IngressController extends ExternalResource implements Namespaced {}

    /** Holds the cluster's ID. */
    @Group("config.openshift.io")
    @Version("v1")
    @Kind("ClusterVersion")
    @Plural("clusterversions")
    public static final class ClusterVersion extends ExternalResource {}

    /** Holds the name by which the cloud knows the cluster. */
    @Group("config.openshift.io")
    @Version("v1")
    @Kind("Infrastructure")
    @Plural("infrastructures")
    public static final class Infrastructure extends ExternalResource {}
}
