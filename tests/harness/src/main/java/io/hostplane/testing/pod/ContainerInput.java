package io.hostplane.testing.pod;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.Container;
import io.fabric8.kubernetes.api.model.EnvVar;
import io.fabric8.kubernetes.api.model.EnvVarSource;
import io.fabric8.kubernetes.api.model.KeyToPath;
import io.fabric8.kubernetes.api.model.PodSpec;
import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.api.model.Volume;
import io.fabric8.kubernetes.api.model.VolumeMount;
import io.fabric8.kubernetes.api.model.apps.Deployment;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.hostplane.local.files.PrivateFiles;
import java.nio.file.Path;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The arguments, variables and files that a kubelet would give to a Deployment's first container. */
final class ContainerInput {
    private static final Pattern REFERENCE = Pattern.compile("\\$\\((\\w+)\\)");
    private static final String ACCOUNT = "var/run/secrets/kubernetes.io/serviceaccount";

    private final KubernetesClient client;
    private final String namespace;
    private final String podName;
    private final PodSpec pod;
    private final Container container;

    ContainerInput(KubernetesClient client, Deployment deployment) {
        this.client = client;
        namespace = deployment.getMetadata().getNamespace();
        podName = deployment.getMetadata().getName() + "-0";
        pod = deployment.getSpec().getTemplate().getSpec();
        container = pod.getContainers().get(0);
        if (!container.getEnvFrom().isEmpty()) {
            throw new UnsupportedOperationException("envFrom");
        }
    }

    /** Without the program's own name. */
    List<String> arguments() {
        Map<String, String> variables = variables();
        return Stream.concat(container.getCommand().stream().skip(1), container.getArgs().stream())
                .map(argument -> expand(argument, variables))
                .toList();
    }

    Map<String, String> variables() {
        Map<String, String> variables = new LinkedHashMap<>();
        variables.put("HOSTNAME", podName);
        variables.put("KUBERNETES_SERVICE_HOST", client.getMasterUrl().getHost());
        variables.put(
                "KUBERNETES_SERVICE_PORT", String.valueOf(client.getMasterUrl().getPort()));
        for (EnvVar variable : container.getEnv()) {
            variables.put(
                    variable.getName(),
                    variable.getValueFrom() == null
                            ? expand(requireNonNullElse(variable.getValue(), ""), variables)
                            : value(variable.getValueFrom()));
        }
        return variables;
    }

    /** Throws while something that the pod requires is missing. What is optional and missing leaves no file. */
    void writeFiles(Path root) {
        for (VolumeMount mount : container.getVolumeMounts()) {
            Path path = root.resolve(mount.getMountPath().substring(1));
            Map<String, String> files = files(pod.getVolumes().stream()
                    .filter(volume -> volume.getName().equals(mount.getName()))
                    .findFirst()
                    .orElseThrow());
            if (mount.getSubPath() == null) {
                PrivateFiles.createDirectory(path);
                files.forEach((name, content) -> PrivateFiles.write(path.resolve(name), content));
            } else {
                PrivateFiles.write(path, requireNonNull(files.get(mount.getSubPath())));
            }
        }
        if (!Boolean.FALSE.equals(pod.getAutomountServiceAccountToken())) {
            String token = client.serviceAccounts()
                    .inNamespace(namespace)
                    .withName(requireNonNullElse(pod.getServiceAccountName(), "default"))
                    .tokenRequest()
                    .getStatus()
                    .getToken();
            Map.of(
                            "token",
                            token,
                            "namespace",
                            namespace,
                            "ca.crt",
                            decode(client.getConfiguration().getCaCertData()))
                    .forEach((name, content) ->
                            PrivateFiles.write(root.resolve(ACCOUNT).resolve(name), content));
        }
    }

    private String value(EnvVarSource source) {
        if (source.getSecretKeyRef() != null) {
            var key = source.getSecretKeyRef();
            return requireNonNull(secret(key.getName(), false).get(key.getKey()), key::toString);
        }
        if (source.getConfigMapKeyRef() != null) {
            var key = source.getConfigMapKeyRef();
            return requireNonNull(configMap(key.getName(), false).get(key.getKey()), key::toString);
        }
        return switch (source.getFieldRef().getFieldPath()) {
            case "metadata.namespace" -> namespace;
            case "metadata.name", "metadata.uid" -> podName;
            case "status.podIP" -> "127.0.0.1";
            default -> throw new UnsupportedOperationException(source.toString());
        };
    }

    private Map<String, String> files(Volume volume) {
        if (volume.getSecret() != null) {
            var source = volume.getSecret();
            return select(secret(source.getSecretName(), source.getOptional()), source.getItems());
        }
        if (volume.getConfigMap() != null) {
            var source = volume.getConfigMap();
            return select(configMap(source.getName(), source.getOptional()), source.getItems());
        }
        if (volume.getEmptyDir() != null) {
            return Map.of();
        }
        throw new UnsupportedOperationException(volume.toString());
    }

    private Map<String, String> secret(String name, @Nullable Boolean optional) {
        var resource = client.secrets().inNamespace(namespace).withName(name);
        Map<String, String> entries = new TreeMap<>();
        Optional.ofNullable(Boolean.TRUE.equals(optional) ? resource.get() : resource.require())
                .map(Secret::getData)
                .ifPresent(data -> data.forEach((key, value) -> entries.put(key, decode(value))));
        return entries;
    }

    private Map<String, String> configMap(String name, @Nullable Boolean optional) {
        var resource = client.configMaps().inNamespace(namespace).withName(name);
        return Optional.ofNullable(Boolean.TRUE.equals(optional) ? resource.get() : resource.require())
                .map(ConfigMap::getData)
                .orElse(Map.of());
    }

    private static Map<String, String> select(Map<String, String> entries, List<KeyToPath> items) {
        Map<String, String> files = new TreeMap<>();
        items.forEach(item ->
                Optional.ofNullable(entries.get(item.getKey())).ifPresent(value -> files.put(item.getPath(), value)));
        return items.isEmpty() ? entries : files;
    }

    private static String expand(String text, Map<String, String> variables) {
        return REFERENCE
                .matcher(text)
                .replaceAll(found -> Matcher.quoteReplacement(variables.getOrDefault(found.group(1), found.group())));
    }

    private static String decode(String base64) {
        return new String(Base64.getDecoder().decode(base64), UTF_8);
    }
}
