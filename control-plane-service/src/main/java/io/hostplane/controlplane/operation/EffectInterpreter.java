package io.hostplane.controlplane.operation;

import io.hostplane.common.remote.Kind;
import io.hostplane.common.remote.ObjectName;
import io.hostplane.common.remote.RemoteApi;
import io.hostplane.common.task.Task;
import io.hostplane.controlplane.backup.Backups;
import io.hostplane.controlplane.backup.Snapshots;
import io.hostplane.controlplane.operation.handler.Effect;
import io.hostplane.controlplane.operation.handler.RolledOut;
import io.hostplane.controlplane.runtime.GuestApi;
import io.hostplane.controlplane.secret.Rotations;
import io.hostplane.controlplane.secret.SafeguardStore;
import io.hostplane.pki.Pki;
import java.security.cert.X509Certificate;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Carries out the effects that the handlers ask for. */
record EffectInterpreter(Backups backups, Snapshots snapshots, Pki pki, Clock clock) {

    @SuppressWarnings("unchecked") // Each branch returns the type that its effect declares.
    <T> T perform(Effect<T> effect, OperationContext context) {
        return (T) dispatch(effect, context);
    }

    private Object dispatch(Effect<?> effect, OperationContext context) {
        BackupJobs data = new BackupJobs(backups, snapshots, clock);
        MemberJobs members = new MemberJobs(context);
        if (effect instanceof Effect.MoveNodesToNewCa move) {
            return moveNodes(move, context);
        }
        if (effect instanceof Effect.RewriteSecrets rewrite) {
            return context.jobs()
                    .once("rewrite " + rewrite.began(), inGuest(context, EffectInterpreter::rewriteSecrets))
                    .isPresent();
        }
        if (effect instanceof Effect.TryRelease trial) {
            return context.deployer().tryOut(trial.onTheWay(), trial.target());
        }
        if (effect instanceof Effect.RemoveMember removal) {
            return members.remove(removal);
        }
        if (effect instanceof Effect.WipeMember wipe) {
            return context.deployer().etcd().wipe(wipe.member(), wipe.volume());
        }
        if (effect instanceof Effect.AddMember addition) {
            return members.add(addition);
        }
        if (effect instanceof Effect.ProbeMembers probe) {
            return members.probe(probe);
        }
        if (effect instanceof Effect.RecoverKeys) {
            return new KeyBackup(backups).recover(context);
        }
        if (effect instanceof Effect.TakeBackup backup) {
            return data.take(backup, context);
        }
        if (effect instanceof Effect.VerifyBackup check) {
            return data.verify(check, context);
        }
        if (effect instanceof Effect.VerifySnapshot check) {
            return data.verify(check, context);
        }
        if (effect instanceof Effect.BackUpReplacedData backup) {
            return data.backUpReplacedData(backup.name(), context);
        }
        if (effect instanceof Effect.LoadData load) {
            return data.load(load, context);
        }
        writeSecrets(effect, context);
        return true;
    }

    private void writeSecrets(Effect<?> effect, OperationContext context) {
        Rotations keys = new Rotations(context.applier(), context.namespace());
        if (effect instanceof Effect.AddCas) {
            keys.addCas(pki);
        } else if (effect instanceof Effect.DropOldCas) {
            keys.announceToNodes();
            keys.dropOldCas();
        } else if (effect instanceof Effect.AddSigningKey) {
            keys.addSigningKey(pki);
        } else if (effect instanceof Effect.SwitchSigningKey) {
            keys.switchSigningKey(context.observed().now());
        } else if (effect instanceof Effect.RetireSigningKeys retirement) {
            keys.retireSigningKeys(retirement.until());
        } else if (effect instanceof Effect.StoreSafeguards store) {
            new SafeguardStore(context.applier(), context.controlPlane()).add(store.safeguards());
        } else if (effect instanceof Effect.RestoreKeys restore) {
            restore.keys().restore(context.applier(), context.namespace());
        } else {
            throw new IllegalStateException(
                    "No code carries out " + effect.getClass().getSimpleName());
        }
    }

    private static Optional<List<Effect.OutdatedNode>> moveNodes(
            Effect.MoveNodesToNewCa move, OperationContext context) {
        X509Certificate root = new Rotations(context.applier(), context.namespace()).announceToNodes();
        return context.jobs()
                .every(
                        move.interval(),
                        "nodes " + move.began(),
                        inGuest(context, guest -> new NodeCaProgress(guest, root).remaining()));
    }

    /** An API server stores an object again if it is encrypted with an older key, even if nothing in it changes. */
    private static int rewriteSecrets(RemoteApi guest) {
        List<ObjectName> names = new ArrayList<>();
        guest.scan(Kind.SECRET, null, secret -> names.add(ObjectName.of(secret)));
        names.forEach(name -> ChangedMeanwhile.unless(() -> guest.touch(name)));
        return names.size();
    }

    /** Returns a job that works in the guest as its administrator. */
    private static <T> Task.Work<T> inGuest(OperationContext context, Function<RemoteApi, T> work) {
        RolledOut guest = context.rolledOut().orElseThrow();
        return fence -> GuestApi.inSession(guest.secrets().access(guest.apiServer()), fence, work);
    }
}
