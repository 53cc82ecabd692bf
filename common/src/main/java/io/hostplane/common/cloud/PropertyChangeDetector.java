package io.hostplane.common.cloud;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.fabric8.kubernetes.client.KubernetesClient;
import io.hostplane.common.Threads;
import io.hostplane.common.leader.Leadership;
import io.hostplane.common.settings.OneLineFailures;
import io.hostplane.common.settings.UnknownProperties;
import io.hostplane.common.status.Problem;
import java.time.Duration;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.boot.context.event.ApplicationReadyEvent;
import org.springframework.boot.context.properties.ConfigurationPropertiesBean;
import org.springframework.boot.context.properties.bind.Bindable;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.context.properties.source.ConfigurationPropertySources;
import org.springframework.cloud.kubernetes.commons.config.reload.ConfigurationChangeDetector;
import org.springframework.cloud.kubernetes.commons.config.reload.ConfigurationUpdateStrategy;
import org.springframework.context.ApplicationListener;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.core.env.AbstractEnvironment;
import org.springframework.core.env.ConfigurableEnvironment;
import org.springframework.core.env.MutablePropertySources;

/**
 * Restarts the service when its ConfigMap or Secret changes, because its properties are immutable records.
 *
 * <p>Spring Cloud's own detectors would restart all replicas at once, even for properties with which none can start.
 * This one validates the new properties first, and lets the standbys restart before the leader.
 */
final class PropertyChangeDetector extends ConfigurationChangeDetector
        implements ApplicationListener<ApplicationReadyEvent>, AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(PropertyChangeDetector.class);
    private static final int CHECKS_THAT_THE_LEADER_WAITS = 4;

    private final ScheduledExecutorService timer =
            Executors.newSingleThreadScheduledExecutor(Threads.daemons("property-changes"));
    private final KubernetesPropertySource inUse;
    private final Duration interval;
    private final KubernetesClient client;
    private final Leadership leadership;
    private int checksSinceChange;
    private String lastWarning = "";

    PropertyChangeDetector(
            KubernetesPropertySource inUse,
            Duration interval,
            KubernetesClient client,
            Leadership leadership,
            ConfigurationUpdateStrategy strategy) {
        super(strategy);
        this.inUse = inUse;
        this.interval = interval;
        this.client = client;
        this.leadership = leadership;
    }

    @Override
    @SuppressWarnings("FutureReturnValueIgnored") // A check reports its own failures.
    public void onApplicationEvent(ApplicationReadyEvent ready) {
        timer.scheduleWithFixedDelay(() -> check(ready), interval.toMillis(), interval.toMillis(), MILLISECONDS);
    }

    @Override
    public void close() {
        timer.shutdown();
    }

    private void check(ApplicationReadyEvent ready) {
        if (!hasValidChange(ready)) {
            checksSinceChange = 0;
        } else if (leadership.isLeading() && checksSinceChange < CHECKS_THAT_THE_LEADER_WAITS) {
            checksSinceChange++;
        } else {
            LOG.info("Restarting, because the properties in the ConfigMap or the Secret have changed");
            timer.shutdown();
            reloadProperties();
        }
    }

    private boolean hasValidChange(ApplicationReadyEvent ready) {
        try {
            KubernetesPropertySource latest =
                    inUse.readAgain(client, ready.getApplicationContext().getEnvironment());
            boolean changed = !latest.getSource().equals(inUse.getSource());
            if (changed) {
                validate(latest, ready);
            }
            lastWarning = "";
            return changed;
        } catch (RuntimeException e) {
            String warning = OneLineFailures.explain(e).orElseGet(() -> Problem.explain(e));
            if (!warning.equals(lastWarning)) {
                LOG.warn("The service keeps the properties that it started with. {}", warning);
            }
            lastWarning = warning;
            return false;
        }
    }

    /** Binds Hostplane's property records as a start would. Their constructors check the values. */
    private static void validate(KubernetesPropertySource latest, ApplicationReadyEvent ready) {
        ConfigurableApplicationContext context = ready.getApplicationContext();
        MutablePropertySources sources =
                new MutablePropertySources(context.getEnvironment().getPropertySources());
        sources.replace(KubernetesPropertySource.NAME, latest);
        ConfigurableEnvironment next = new AbstractEnvironment(sources) {};
        ConfigurationPropertySources.attach(next);

        UnknownProperties.check(ready.getSpringApplication(), next);
        for (ConfigurationPropertiesBean bean :
                ConfigurationPropertiesBean.getAll(context).values()) {
            String prefix = bean.getAnnotation().prefix();
            if (prefix.startsWith("hostplane.")) {
                Binder.get(next)
                        .bindOrCreate(prefix, Bindable.of(bean.asBindTarget().getType()));
            }
        }
    }
}
