package io.hostplane.api.v1beta1.platform;

import io.hostplane.api.schema.Doc;
import io.hostplane.api.schema.Length;
import io.hostplane.api.schema.Model;

@Model("Workers are hosts that have booted an agent.")
public record AgentPlatform(
        @Doc("The namespace of the Agents.") @Length(max = 63)
        String agentNamespace) {}
