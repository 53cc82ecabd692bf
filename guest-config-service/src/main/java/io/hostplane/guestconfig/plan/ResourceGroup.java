package io.hostplane.guestconfig.plan;

import java.util.function.BiConsumer;

/**
 * A few objects of a guest that belong together. A group that fails stops no other.
 *
 * @param name appears in conditions and in the stored inventory, so it stays as it is
 * @param planner makes no write. If it throws, what it has planned so far is carried out, and nothing of its is pruned.
 */
public record ResourceGroup(String name, BiConsumer<Inputs, Plan> planner) {}
