package io.hostplane.guestconfig.plan;

import java.util.function.BiConsumer;

/**
 * A few objects of a guest that belong together. A group that fails stops no other.
 *
 * @param name appears in conditions and in the stored inventory, so it must never change
 * @param planner makes no write. If it throws, the actions so far are executed, and none of the group's objects is
 *     pruned.
 */
public record ResourceGroup(String name, BiConsumer<Inputs, Plan> planner) {}
