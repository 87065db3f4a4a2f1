import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.net.URL;
import java.util.Collection;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.client.deployment.ClusterClientJobClientAdapter;
import org.apache.flink.client.program.MiniClusterClient;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.core.execution.JobClient;
import org.apache.flink.runtime.jobgraph.JobGraph;
import org.apache.flink.streaming.api.TimeCharacteristic;
import org.apache.flink.streaming.api.datastream.DataStreamSource;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.functions.source.FromElementsFunction;
import org.apache.flink.streaming.api.functions.source.RichSourceFunction;
import org.apache.flink.streaming.api.graph.StreamGraph;
import org.apache.flink.streaming.api.operators.StreamingRuntimeContext;
import org.apache.flink.streaming.runtime.tasks.ProcessingTimeService;

/** One task on event time on the shared cluster. A paced source waits for the watermark after each record. */
final class PacedEnvironment extends StreamExecutionEnvironment {
    private final URL classPath;
    private final boolean paced;

    PacedEnvironment(URL classPath, ClassLoader loader, boolean paced) {
        super(new Configuration(), loader);
        this.classPath = classPath;
        this.paced = paced;
        setParallelism(1);
        setStreamTimeCharacteristic(TimeCharacteristic.EventTime);
        getConfig().setAutoWatermarkInterval(10);
    }

    @Override
    public JobClient executeAsync(StreamGraph graph) throws Exception {
        JobGraph job = graph.getJobGraph();
        Cluster.submit(job, classPath);
        return new ClusterClientJobClientAdapter<>(
            () -> new MiniClusterClient(new Configuration(), Cluster.INSTANCE), job.getJobID());
    }

    @Override
    public <T> DataStreamSource<T> fromCollection(Collection<T> data, TypeInformation<T> type) {
        if (!paced) {
            return super.fromCollection(data, type);
        }
        FromElementsFunction.checkCollection(data, type.getTypeClass());
        return addSource(new PacedElements<>(type.createSerializer(getConfig()), data), "Collection Source", type);
    }

    private static final class PacedElements<T> extends RichSourceFunction<T> {
        private final FromElementsFunction<T> elements;

        PacedElements(TypeSerializer<T> serializer, Collection<T> data) {
            try {
                elements = new FromElementsFunction<>(serializer, data);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }

        @Override
        @SuppressWarnings("unchecked")
        public void run(SourceContext<T> context) throws Exception {
            InvocationHandler pausing = (proxy, method, args) -> {
                Object result;
                try {
                    result = method.invoke(context, args);
                } catch (InvocationTargetException e) {
                    throw e.getCause();
                }
                if (method.getName().equals("collect")) {
                    awaitEarlierTimers(context.getCheckpointLock());
                }
                return result;
            };
            elements.run((SourceContext<T>) Proxy.newProxyInstance(
                SourceContext.class.getClassLoader(), new Class<?>[] {SourceContext.class}, pausing));
        }

        /** A task's timers fire in order, so once ours has fired the watermark is out. */
        private void awaitEarlierTimers(Object lock) throws InterruptedException {
            ProcessingTimeService timers = ((StreamingRuntimeContext) getRuntimeContext()).getProcessingTimeService();
            AtomicBoolean fired = new AtomicBoolean();
            timers.registerTimer(timers.getCurrentProcessingTime() + 50, time -> fired.set(true));
            while (!fired.get()) {
                lock.wait(20);
            }
        }

        @Override
        public void cancel() {
            elements.cancel();
        }
    }
}
