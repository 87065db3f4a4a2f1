import java.net.URL;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.dag.Transformation;
import org.apache.flink.core.execution.JobClient;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.functions.sink.SinkFunction;
import org.apache.flink.streaming.api.transformations.OneInputTransformation;
import org.apache.flink.table.api.EnvironmentSettings;
import org.apache.flink.table.api.Table;
import org.apache.flink.table.api.TableException;
import org.apache.flink.table.api.TableResult;
import org.apache.flink.table.api.internal.TableEnvironmentImpl;
import org.apache.flink.table.api.internal.TableImpl;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.data.util.DataFormatConverters;
import org.apache.flink.table.operations.ModifyOperation;
import org.apache.flink.table.operations.OutputConversionModifyOperation;
import org.apache.flink.table.runtime.typeutils.RowDataTypeInfo;
import org.apache.flink.table.types.DataType;
import org.apache.flink.table.types.utils.TypeConversions;
import org.apache.flink.table.utils.PrintUtils;
import org.apache.flink.types.Row;
import org.apache.flink.types.RowKind;
import org.apache.flink.util.CloseableIterator;

/**
 * One program's job on Flink 1.11 with the Blink planner, run as execute().print() runs it. That call refuses an
 * updating table in 1.11, so for one the changes that toRetractStream would get are recorded, printed the same way.
 */
final class Job {
    private static final Map<UUID, List<Object>> CHANGELOGS = new ConcurrentHashMap<>();

    private final StreamExecutionEnvironment environment;
    private final ClassLoader loader;
    private Callable<List<Object>> rows;

    Job(URL classPath, ClassLoader loader, boolean paced) {
        this.environment = new PacedEnvironment(classPath, loader, paced);
        this.loader = loader;
    }

    StreamExecutionEnvironment environment() {
        return environment;
    }

    EnvironmentSettings settings() {
        return EnvironmentSettings.newInstance().useBlinkPlanner().inStreamingMode().build();
    }

    List<Object> schema(Table table) {
        return table.getSchema().getTableColumns().stream()
            .map(column -> Entries.column(column.getName(), column.getType())).collect(Collectors.toList());
    }

    List<Object> take(TableResult shown) {
        throw new InternalError("scripts are not recorded on 1.11");
    }

    String printSchema(Table table) {
        return table.getSchema().toString();
    }

    void start(Table table) throws Exception {
        try {
            TableResult result = table.execute();
            rows = () -> collect(result);
        } catch (TableException e) {
            if (!String.valueOf(e.getMessage()).startsWith("AppendStreamTableSink doesn't support consuming")) {
                throw e;
            }
            startRetracting(table);
        }
    }

    List<Object> rows() throws Exception {
        return rows.call();
    }

    private static List<Object> collect(TableResult result) throws Exception {
        List<Object> inserts = new ArrayList<>();
        try (CloseableIterator<Row> changes = result.collect()) {
            changes.forEachRemaining(row -> inserts.add(printed(RowKind.INSERT, row)));
        }
        return inserts;
    }

    @SuppressWarnings("unchecked")
    private void startRetracting(Table table) throws Exception {
        DataType flagged = TypeConversions.fromLegacyInfoToDataType(Types.TUPLE(Types.BOOLEAN, Types.GENERIC(Row.class)));
        ModifyOperation toRetractStream = new OutputConversionModifyOperation(
            table.getQueryOperation(), flagged, OutputConversionModifyOperation.UpdateMode.RETRACT);
        TableEnvironmentImpl tEnv = (TableEnvironmentImpl) ((TableImpl) table).getTableEnvironment();
        Transformation<?> conversion = tEnv.getPlanner().translate(Collections.singletonList(toRetractStream)).get(0);
        // The conversion reduces a row's kind to a flag, so the sink reads what goes into it.
        Transformation<RowData> changes = ((OneInputTransformation<RowData, ?>) conversion).getInput();
        DataType type = TypeConversions.fromLogicalToDataType(((RowDataTypeInfo) changes.getOutputType()).toRowType());
        UUID id = UUID.randomUUID();
        CHANGELOGS.put(id, Collections.synchronizedList(new ArrayList<>()));
        new DataStream<>(environment, changes).addSink(new ChangelogSink(id, DataFormatConverters.getConverterForDataType(type)));
        JobClient client = environment.executeAsync();
        rows = () -> {
            client.getJobExecutionResult(loader).get();
            return CHANGELOGS.remove(id);
        };
    }

    private static Map<String, Object> printed(RowKind kind, Row row) {
        String[] values = PrintUtils.rowToString(row);
        for (int i = 0; i < values.length; i++) {
            values[i] = row.getField(i) == null ? null : values[i];
        }
        return Entries.row(kind, values);
    }

    private static final class ChangelogSink implements SinkFunction<RowData> {
        private final UUID id;
        private final DataFormatConverters.DataFormatConverter<RowData, Row> converter;

        ChangelogSink(UUID id, DataFormatConverters.DataFormatConverter<RowData, Row> converter) {
            this.id = id;
            this.converter = converter;
        }

        @Override
        public void invoke(RowData change) {
            CHANGELOGS.get(id).add(printed(change.getRowKind(), converter.toExternal(change)));
        }
    }
}
