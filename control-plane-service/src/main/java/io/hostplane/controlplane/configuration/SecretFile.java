package io.hostplane.controlplane.configuration;

/** One entry of a Secret in the control-plane namespace, which a component reads as a file. */
public record SecretFile(String secret, String entry) {}
