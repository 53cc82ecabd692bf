package io.hostplane.controlplane.process;

import io.hostplane.controlplane.component.Component;
import io.hostplane.controlplane.runtime.EtcdStorage;
import io.hostplane.local.process.ProcessSpec;
import java.util.List;
import java.util.Optional;

/** The one member of an etcd that runs as a process. */
record ProcessEtcd(GuestDirectory directory) implements EtcdStorage {

    @Override
    public int generation() {
        return directory.etcdGeneration();
    }

    /** The present generation always has the same directory. */
    @Override
    public Data data(int generation) {
        return directory.data();
    }

    @Override
    public String location() {
        return directory.dataOf(Component.ETCD).toString();
    }

    @Override
    public String locationAside(int generation) {
        return directory.etcdAside(generation).toString();
    }

    @Override
    public int size() {
        return 1;
    }

    @Override
    public List<Member> members() {
        return directory.processes().state().declared().stream()
                .filter(spec -> spec.name().equals(Component.ETCD))
                .map(spec -> new Member(
                        flag(spec, "name"),
                        flag(spec, "advertise-client-urls"),
                        flag(spec, "listen-metrics-urls"),
                        flag(spec, "listen-peer-urls"),
                        directory.processes().running(Component.ETCD).isPresent(),
                        false,
                        location()))
                .toList();
    }

    @Override
    public boolean wipe(String member, String volume) {
        throw new IllegalStateException("The only member is never wiped");
    }

    @Override
    public Optional<String> revive(String member, int generation) {
        throw new IllegalStateException("The only member cannot outlive its quorum");
    }

    private static String flag(ProcessSpec spec, String name) {
        String start = "--" + name + "=";
        return spec.command().stream()
                .filter(argument -> argument.startsWith(start))
                .findFirst()
                .orElseThrow()
                .substring(start.length());
    }
}
