package sample;

import java.io.BufferedReader;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import org.apache.flink.api.common.eventtime.TimestampAssigner;
import org.apache.flink.api.common.eventtime.TimestampAssignerSupplier;
import org.apache.flink.api.common.eventtime.WatermarkGenerator;
import org.apache.flink.api.common.eventtime.WatermarkGeneratorSupplier;
import org.apache.flink.api.common.eventtime.WatermarkOutput;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.common.functions.FlatMapFunction;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.streaming.api.datastream.DataStreamSource;
import org.apache.flink.streaming.api.datastream.SingleOutputStreamOperator;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;

/** Sources of sample data, and the set-up that makes a job over them give the same rows every time. */
public final class SampleData {
    private static StreamExecutionEnvironment environment;
    private static String folder = "/data/";

    private SampleData() {}

    /** One task. A table sends its watermark at once when that has advanced by more than the interval. */
    public static Configuration configuration() {
@JVM_ZONE@        Configuration configuration = new Configuration();
        configuration.setString("parallelism.default", "1");
        configuration.setString("pipeline.auto-watermark-interval", "@INTERVAL@");
        configuration.setString("table.dml-sync", "true");
        // The cluster that a local run starts is for this machine alone.
        for (String option : new String[] {"rest.bind-address", "jobmanager.bind-host", "taskmanager.bind-host"}) {
            configuration.setString(option, "127.0.0.1");
        }
        configuration.setString("table.local-time-zone", @ZONE@);
        return configuration;
    }

    public static StreamExecutionEnvironment environment() {
        if (environment == null) {
            environment = StreamExecutionEnvironment.getExecutionEnvironment(configuration());
        }
        return environment;
    }

    /** Makes the next run of the job start afresh, on the data of another folder of resources. */
    static void restart(String dataFolder) {
        environment = null;
        folder = dataFolder;
    }

    static InputStream open(String file) {
        return SampleData.class.getResourceAsStream(folder + file);
    }

    /** The records of data/NAME.jsonl. */
    public static <T> DataStreamSource<T> read(String name, TypeInformation<T> type) {
        return new DataStreamSource<>(read(environment(), name, type));
    }

    public static <T> DataStreamSource<T> read(String name, TypeInformation<T> type, WatermarkStrategy<T> strategy) {
        return new DataStreamSource<>(read(name, type).assignTimestampsAndWatermarks(afterEveryRecord(strategy)));
    }

    static <T> SingleOutputStreamOperator<T> read(StreamExecutionEnvironment env, String name, TypeInformation<T> type) {
        FlatMapFunction<Long, T> records = (start, out) -> {
            try (BufferedReader lines = new BufferedReader(new InputStreamReader(open(name + ".jsonl"), StandardCharsets.UTF_8))) {
                for (String line = lines.readLine(); line != null; line = lines.readLine()) {
                    out.collect(SampleRecords.parse(line, type));
                }
            }
        };
        return env.fromSequence(1, 1).setParallelism(1).flatMap(records, type).setParallelism(1).name(name);
    }

    /** Timestamps such as a message queue would give: one second apart, from 2025-01-01 10:00 UTC. */
    public static <T> WatermarkStrategy<T> queueTimestamps() {
        return WatermarkStrategy.<T>forMonotonousTimestamps().withTimestampAssigner(context -> {
            long[] next = {1_735_725_600_000L};
            return (record, previous) -> (next[0] += 1000) - 1000;
        });
    }

    /** Makes a strategy send its watermark after every record, as if records came slowly. */
    public static <T> WatermarkStrategy<T> afterEveryRecord(WatermarkStrategy<T> strategy) {
        return new WatermarkStrategy<T>() {
            @Override
            public TimestampAssigner<T> createTimestampAssigner(TimestampAssignerSupplier.Context context) {
                return strategy.createTimestampAssigner(context);
            }

            @Override
            public WatermarkGenerator<T> createWatermarkGenerator(WatermarkGeneratorSupplier.Context context) {
                WatermarkGenerator<T> generator = strategy.createWatermarkGenerator(context);
                return new WatermarkGenerator<T>() {
                    @Override
                    public void onEvent(T event, long timestamp, WatermarkOutput output) {
                        generator.onEvent(event, timestamp, output);
                        generator.onPeriodicEmit(output);
                    }

                    @Override
                    public void onPeriodicEmit(WatermarkOutput output) {}
                };
            }
        };
    }
@OLD_ASSIGNERS@}
