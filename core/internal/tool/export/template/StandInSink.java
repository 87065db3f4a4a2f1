package sample;

import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.flink.api.common.functions.OpenContext;
import org.apache.flink.api.common.functions.RichMapFunction;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.DataStreamSink;
import org.apache.flink.streaming.api.functions.sink.v2.DiscardingSink;
import org.apache.flink.table.connector.ChangelogMode;
import org.apache.flink.table.connector.ProviderContext;
import org.apache.flink.table.connector.RuntimeConverter;
import org.apache.flink.table.connector.sink.DataStreamSinkProvider;
import org.apache.flink.table.connector.sink.DynamicTableSink;
import org.apache.flink.table.connector.sink.abilities.SupportsOverwrite;
import org.apache.flink.table.connector.sink.abilities.SupportsPartitioning;
import org.apache.flink.table.connector.sink.abilities.SupportsWritingMetadata;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.types.DataType;
import org.apache.flink.types.Row;
import org.apache.flink.types.RowKind;

/** Prints what is inserted, and puts it in the table's place. */
final class StandInSink implements DynamicTableSink, SupportsWritingMetadata, SupportsOverwrite, SupportsPartitioning {
    private final StandIn.Declared declared;
    private List<String> metadata = List.of();
    private DataType type;
    private boolean overwrite;

    StandInSink(StandIn.Declared declared) {
        this.declared = declared;
        this.type = declared.physical();
    }

    @Override
    public ChangelogMode getChangelogMode(ChangelogMode requested) {
        return declared.mode("writes", requested);
    }

    @Override
    public SinkRuntimeProvider getSinkRuntimeProvider(Context context) {
        Write write = new Write(this, context.createDataStructureConverter(type));
        return new DataStreamSinkProvider() {
            @Override
            public DataStreamSink<?> consumeDataStream(ProviderContext provider, DataStream<RowData> rows) {
                declared.load();
                return rows.map(write).setParallelism(1).sinkTo(new DiscardingSink<>()).setParallelism(1);
            }
        };
    }

    private static final class Write extends RichMapFunction<RowData, Boolean> {
        private final DataStructureConverter converter;
        private final String name;
        private final String place;
        private final String changelog;
        private final List<String> columns;
        private final List<String> key;
        private final List<String> partition;
        private final boolean overwrite;
        private final boolean isDatabase;
        private final Set<Row> overwritten = new HashSet<>();

        Write(StandInSink sink, DataStructureConverter converter) {
            this.converter = converter;
            name = sink.declared.name();
            place = sink.declared.place();
            changelog = sink.declared.changelog();
            columns = sink.declared.keys(sink.metadata);
            key = sink.declared.key();
            partition = List.copyOf(sink.declared.table().getPartitionKeys());
            overwrite = sink.overwrite;
            isDatabase = sink.declared.facts().path("database").asBoolean();
        }

        @Override
        public void open(OpenContext context) {
            converter.open(RuntimeConverter.Context.create(getRuntimeContext().getUserCodeClassLoader()));
            if (overwrite && partition.isEmpty()) {
                StandIn.contents(place).clear();
            }
        }

        @Override
        public Boolean map(RowData internal) {
            Row row = (Row) converter.toExternal(internal);
            System.out.println("into " + name + "> " + row);
            StandIn.contents(changelog).add(StandIn.Change.of(row, columns));
            boolean adds = row.getKind() == RowKind.INSERT || row.getKind() == RowKind.UPDATE_AFTER;
            // A message tells only whether it adds or withdraws a row.
            row.setKind(adds ? RowKind.INSERT : RowKind.DELETE);
            StandIn.Change change = StandIn.Change.of(row, columns);
            List<StandIn.Change> contents = StandIn.contents(place);
            synchronized (contents) {
                if (overwrite && overwritten.add(change.pick(partition))) {
                    contents.removeIf(old -> old.pick(partition).equals(change.pick(partition)));
                }
                int known = isDatabase && !(adds && key.isEmpty()) ? find(contents, change) : -1;
                if (known >= 0 && adds) {
                    contents.set(known, change);
                } else if (known >= 0) {
                    contents.remove(known);
                } else if (adds || !isDatabase) {
                    contents.add(change);
                }
            }
            return true;
        }

        private int find(List<StandIn.Change> contents, StandIn.Change change) {
            List<String> identity = key.isEmpty() ? columns : key;
            return contents.stream().map(old -> old.pick(identity)).toList().indexOf(change.pick(identity));
        }
    }

    @Override
    public Map<String, DataType> listWritableMetadata() {
        return declared.metadata();
    }

    @Override
    public void applyWritableMetadata(List<String> keys, DataType consumed) {
        metadata = keys;
        type = consumed;
    }

    @Override
    public void applyOverwrite(boolean overwrite) {
        this.overwrite = overwrite;
    }

    @Override
    public void applyStaticPartition(Map<String, String> partition) {}

    @Override
    public DynamicTableSink copy() {
        StandInSink copy = new StandInSink(declared);
        copy.applyWritableMetadata(metadata, type);
        copy.applyOverwrite(overwrite);
        return copy;
    }

    @Override
    public String asSummaryString() {
        return "printer";
    }
}
