import java.net.URL;
import java.util.Collection;
import java.util.Map;
import org.apache.flink.api.common.ExecutionConfig;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.connector.datagen.functions.FromElementsGeneratorFunction;
import org.apache.flink.connector.datagen.source.DataGeneratorSource;
import org.apache.flink.core.execution.JobClient;
import org.apache.flink.runtime.jobgraph.JobGraph;
import org.apache.flink.runtime.minicluster.MiniClusterJobClient;
import org.apache.flink.streaming.api.datastream.DataStreamSource;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.graph.StreamGraph;

/** One task on the shared cluster. A paced source pauses before each record, so a watermark follows every record. */
final class PacedEnvironment extends StreamExecutionEnvironment {
    private final URL classPath;
    private final ClassLoader loader;
    private final boolean paced;

    PacedEnvironment(URL classPath, ClassLoader loader, boolean paced) {
        super(Configuration.fromMap(Map.of(
            "execution.target", "local", "execution.attached", "true", "parallelism.default", "1",
            "pipeline.auto-watermark-interval", "1 ms")), loader);
        this.classPath = classPath;
        this.loader = loader;
        this.paced = paced;
    }

    @Override
    public JobClient executeAsync(StreamGraph graph) throws Exception {
        JobGraph job = graph.getJobGraph(loader, null);
        Cluster.submit(job, classPath);
        return new MiniClusterJobClient(
            job.getJobID(), Cluster.INSTANCE, loader, MiniClusterJobClient.JobFinalizationBehavior.NOTHING);
    }

    @Override
    public <T> DataStreamSource<T> fromCollection(Collection<T> data, TypeInformation<T> type) {
        return paced ? fromData(data, type) : super.fromCollection(data, type);
    }

    @Override
    public <T> DataStreamSource<T> fromData(Collection<T> data, TypeInformation<T> type) {
        if (!paced) {
            return super.fromData(data, type);
        }
        PacedElements<T> elements = new PacedElements<>(type, getConfig(), data);
        return fromSource(new DataGeneratorSource<>(elements, data.size(), type),
            WatermarkStrategy.noWatermarks(), "Collection Source").setParallelism(1);
    }

    private static final class PacedElements<T> extends FromElementsGeneratorFunction<T> {
        PacedElements(TypeInformation<T> type, ExecutionConfig config, Collection<T> data) {
            super(type, config, data);
        }

        @Override
        public T map(Long index) throws Exception {
            // Several short sleeps give the watermark timer's thread its turn even on a busy machine.
            for (int i = 0; i < 6; i++) {
                Thread.sleep(10);
            }
            return super.map(index);
        }
    }
}
