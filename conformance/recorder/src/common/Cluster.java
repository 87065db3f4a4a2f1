import java.net.URL;
import java.util.Collections;
import java.util.concurrent.CancellationException;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.apache.flink.api.common.JobID;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.runtime.client.JobCancellationException;
import org.apache.flink.runtime.jobgraph.JobGraph;
import org.apache.flink.runtime.minicluster.MiniCluster;
import org.apache.flink.runtime.minicluster.MiniClusterConfiguration;

/** One Flink cluster on loopback for all programs: starting one costs more than a small job does. */
final class Cluster {
    static final MiniCluster INSTANCE = start();
    private static final int JOB_SECONDS = 120;
    private static final ScheduledExecutorService WATCHDOG = Executors.newSingleThreadScheduledExecutor();

    private Cluster() {}

    /** Starts a job whose classes are at classPath, and cancels it if it never ends. */
    static void submit(JobGraph job, URL classPath) throws Exception {
        job.setClasspaths(Collections.singletonList(classPath));
        INSTANCE.submitJob(job).get();
        JobID id = job.getJobID();
        WATCHDOG.schedule(() -> INSTANCE.cancelJob(id), JOB_SECONDS, TimeUnit.SECONDS);
    }

    /** Whether the exception tells of this cluster or this machine, and so must not be recorded as Flink's verdict. */
    static boolean isOwnFailure(Throwable root) {
        return root instanceof TimeoutException || root instanceof JobCancellationException
            || root instanceof CancellationException || root instanceof InterruptedException;
    }

    private static MiniCluster start() {
        Configuration config = new Configuration();
        for (String key : new String[] {
            "rest.address", "rest.bind-address", "jobmanager.bind-host", "taskmanager.bind-host", "taskmanager.host"}) {
            config.setString(key, "127.0.0.1");
        }
        config.setString("rest.bind-port", "0");
        config.setString("heartbeat.timeout", "3600000");
        config.setString("akka.ask.timeout", "600 s");
        config.setString("classloader.check-leaked-classloader", "false");
        MiniCluster cluster = new MiniCluster(
            new MiniClusterConfiguration.Builder().setConfiguration(config).setNumSlotsPerTaskManager(16).build());
        // The cluster's threads inherit this loader, and must not keep a program's.
        ClassLoader programs = Thread.currentThread().getContextClassLoader();
        Thread.currentThread().setContextClassLoader(Cluster.class.getClassLoader());
        try {
            cluster.start();
        } catch (Exception e) {
            throw new IllegalStateException("cannot start Flink", e);
        } finally {
            Thread.currentThread().setContextClassLoader(programs);
        }
        return cluster;
    }
}
