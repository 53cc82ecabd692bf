package io.hostplane.api.v1beta1;

import com.fasterxml.jackson.annotation.JsonClassDescription;
import io.fabric8.crd.generator.annotation.AdditionalPrinterColumn;
import io.fabric8.kubernetes.api.model.Namespaced;
import io.fabric8.kubernetes.client.CustomResource;
import io.fabric8.kubernetes.model.annotation.Group;
import io.fabric8.kubernetes.model.annotation.ShortNames;
import io.fabric8.kubernetes.model.annotation.Version;
import io.hostplane.api.Metadata;

/** A group of identical workers of one HostedCluster. */
@Group(Metadata.GROUP)
@Version("v1beta1")
@ShortNames({"np", "nps"})
@AdditionalPrinterColumn(name = "Cluster", jsonPath = ".spec.clusterName")
@AdditionalPrinterColumn(
        name = "Desired Nodes",
        jsonPath = ".spec.replicas",
        type = AdditionalPrinterColumn.Type.INTEGER)
@AdditionalPrinterColumn(
        name = "Current Nodes",
        jsonPath = ".status.replicas",
        type = AdditionalPrinterColumn.Type.INTEGER)
@AdditionalPrinterColumn(
        name = "Autoscaling",
        jsonPath = ".status.conditions[?(@.type==\"AutoscalingEnabled\")].status")
@AdditionalPrinterColumn(name = "Autorepair", jsonPath = ".status.conditions[?(@.type==\"AutorepairEnabled\")].status")
@AdditionalPrinterColumn(name = "Version", jsonPath = ".status.version")
@AdditionalPrinterColumn(
        name = "UpdatingVersion",
        jsonPath = ".status.conditions[?(@.type==\"UpdatingVersion\")].status")
@AdditionalPrinterColumn(name = "UpdatingConfig", jsonPath = ".status.conditions[?(@.type==\"UpdatingConfig\")].status")
@AdditionalPrinterColumn(name = "Message", jsonPath = ".status.conditions[?(@.type==\"Ready\")].message")
@JsonClassDescription("A set of like workers of one HostedCluster.")
public final class NodePool extends CustomResource<NodePoolSpec, NodePoolStatus> implements Namespaced {}
