package io.hostplane.bmac.spoke;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.hostplane.common.remote.RemoteApi;
import java.util.Optional;

/** Deletes a node that has been drained. The result is whether there was one. */
public record RemoveNode(String node) implements SpokeTask<Boolean> {
    @Override
    public Boolean run(RemoteApi spoke) {
        Optional<ObjectNode> live = spoke.get(Drain.NODE.named(node));
        live.ifPresent(spoke::delete);
        return live.isPresent();
    }
}
