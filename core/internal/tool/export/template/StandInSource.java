package sample;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.apache.flink.api.common.functions.FlatMapFunction;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.table.connector.ChangelogMode;
import org.apache.flink.table.connector.ProviderContext;
import org.apache.flink.table.connector.RuntimeConverter;
import org.apache.flink.table.connector.source.DataStreamScanProvider;
import org.apache.flink.table.connector.source.DynamicTableSource;
import org.apache.flink.table.connector.source.LookupTableSource;
import org.apache.flink.table.connector.source.ScanTableSource;
import org.apache.flink.table.connector.source.abilities.SupportsReadingMetadata;
import org.apache.flink.table.connector.source.lookup.LookupFunctionProvider;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.functions.LookupFunction;
import org.apache.flink.table.types.DataType;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.types.Row;
import org.apache.flink.types.RowKind;

/** Reads what a table's place holds when the job starts. */
class StandInSource implements ScanTableSource, SupportsReadingMetadata {
    final StandIn.Declared declared;
    List<String> metadata = List.of();
    DataType type;

    StandInSource(StandIn.Declared declared) {
        this.declared = declared;
        this.type = declared.physical();
    }

    List<Row> rows() {
        ChangelogMode mode = getChangelogMode();
        List<Row> rows = new ArrayList<>();
        for (StandIn.Change change : declared.load()) {
            Row row = change.pick(declared.keys(metadata));
            boolean adds = change.kind() == RowKind.INSERT || change.kind() == RowKind.UPDATE_AFTER;
            if (mode.contains(RowKind.UPDATE_BEFORE)) {
                row.setKind(change.kind());
            } else if (mode.contains(RowKind.UPDATE_AFTER)) {
                row.setKind(adds ? RowKind.UPDATE_AFTER : RowKind.DELETE);
            } else if (!adds) {
                continue;
            }
            rows.add(row);
        }
        return rows;
    }

    static List<RowData> toInternal(List<Row> rows, DataStructureConverter converter) {
        converter.open(RuntimeConverter.Context.create(StandIn.class.getClassLoader()));
        return rows.stream().map(row -> (RowData) converter.toInternal(row)).toList();
    }

    @Override
    public ChangelogMode getChangelogMode() {
        return declared.mode("reads", ChangelogMode.all());
    }

    @Override
    public ScanRuntimeProvider getScanRuntimeProvider(ScanContext context) {
        DataStructureConverter converter = context.createDataStructureConverter(type);
        TypeInformation<RowData> internal = context.createTypeInformation(type);
        return new DataStreamScanProvider() {
            @Override
            public DataStream<RowData> produceDataStream(ProviderContext provider, StreamExecutionEnvironment env) {
                return env.fromSequence(1, 1).setParallelism(1).flatMap(emitter(rows(), converter), internal).setParallelism(1);
            }

            @Override
            public boolean isBounded() {
                return true;
            }
        };
    }

    private static FlatMapFunction<Long, RowData> emitter(List<Row> rows, DataStructureConverter converter) {
        return (start, out) -> rows.forEach(row -> out.collect(toInternal(List.of(row), converter).get(0)));
    }

    @Override
    public Map<String, DataType> listReadableMetadata() {
        return declared.metadata();
    }

    @Override
    public void applyReadableMetadata(List<String> keys, DataType produced) {
        metadata = keys;
        type = produced;
    }

    @Override
    public DynamicTableSource copy() {
        StandInSource copy = this instanceof WithLookup ? new WithLookup(declared) : new StandInSource(declared);
        copy.applyReadableMetadata(metadata, type);
        return copy;
    }

    @Override
    public String asSummaryString() {
        return "sample data";
    }

    /** A table of a database, whose rows can be looked up too. */
    static final class WithLookup extends StandInSource implements LookupTableSource {
        WithLookup(StandIn.Declared declared) {
            super(declared);
        }

        @Override
        public LookupRuntimeProvider getLookupRuntimeProvider(LookupContext context) {
            int[] columns = Arrays.stream(context.getKeys()).mapToInt(path -> path[0]).toArray();
            List<LogicalType> types = new ArrayList<>(type.getLogicalType().getChildren());
            return LookupFunctionProvider.of(new Lookup(rows(), columns, types, context.createDataStructureConverter(type)));
        }
    }

    /** Searches all rows for those with a key. */
    public static final class Lookup extends LookupFunction {
        private final List<Row> rows;
        private final int[] columns;
        private final List<LogicalType> types;
        private final DataStructureConverter converter;

        Lookup(List<Row> rows, int[] columns, List<LogicalType> types, DataStructureConverter converter) {
            this.rows = rows;
            this.columns = columns;
            this.types = types;
            this.converter = converter;
        }

        @Override
        public Collection<RowData> lookup(RowData key) {
            return toInternal(rows, converter).stream()
                    .filter(row -> IntStream.range(0, columns.length).allMatch(i -> Objects.equals(
                            RowData.createFieldGetter(types.get(columns[i]), i).getFieldOrNull(key),
                            RowData.createFieldGetter(types.get(columns[i]), columns[i]).getFieldOrNull(row))))
                    .toList();
        }
    }
}
