package io.hostplane.common.cache;

import org.springframework.boot.health.contributor.Health;
import org.springframework.boot.health.contributor.HealthIndicator;
import org.springframework.context.SmartLifecycle;

/** A bean whose informers run in every replica, leader or not. The replica is not ready until they have synced. */
public abstract class InformerCache implements SmartLifecycle, HealthIndicator {
    protected final Informers informers = new Informers();

    @Override
    public void start() {
        informers.start();
    }

    @Override
    public void stop() {
        informers.stop();
    }

    @Override
    public boolean isRunning() {
        return informers.isRunning();
    }

    @Override
    public Health health() {
        return (informers.areSynced() ? Health.up() : Health.outOfService()).build();
    }
}
