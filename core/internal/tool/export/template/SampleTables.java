package sample;

import java.util.List;
import java.util.Set;
import org.apache.flink.api.common.functions.OpenContext;
import org.apache.flink.api.common.functions.RichMapFunction;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.configuration.ConfigOption;
import org.apache.flink.configuration.ConfigOptions;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.table.api.Schema;
import org.apache.flink.table.api.TableDescriptor;
import org.apache.flink.table.api.TableEnvironment;
import org.apache.flink.table.catalog.Column;
import org.apache.flink.table.catalog.ResolvedSchema;
import org.apache.flink.table.connector.ChangelogMode;
import org.apache.flink.table.connector.ProviderContext;
import org.apache.flink.table.connector.RuntimeConverter;
import org.apache.flink.table.connector.source.DataStreamScanProvider;
import org.apache.flink.table.connector.source.DynamicTableSource;
import org.apache.flink.table.connector.source.ScanTableSource;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.factories.DynamicTableSourceFactory;
import org.apache.flink.table.types.DataType;

/** Gives a declared table sample data or a printer in place of its connector. Its schema stays. */
public final class SampleTables implements DynamicTableSourceFactory {
    private static final ConfigOption<String> DATA = ConfigOptions.key("data").stringType().noDefaultValue();
    private static final ConfigOption<Boolean> UPDATES = ConfigOptions.key("updates").booleanType().defaultValue(false);

    /** Makes the table read data/NAME.jsonl. */
    public static void read(TableEnvironment tEnv, String table, String data, boolean updates) {
        shadow(tEnv, table, TableDescriptor.forConnector("sample").option(DATA, data).option(UPDATES, updates), false);
    }

    /** Makes the table print what is inserted into it. */
    public static void print(TableEnvironment tEnv, String table) {
        shadow(tEnv, table, TableDescriptor.forConnector("print"), true);
    }

    /** Makes the table take the changes that its own connector would, and keep them for a test. */
    public static void standIn(TableEnvironment tEnv, String table) {
        shadow(tEnv, table, TableDescriptor.forConnector("stand-in"), true);
    }

    private static void shadow(TableEnvironment tEnv, String table, TableDescriptor.Builder descriptor, boolean sink) {
        tEnv.getConfig().addConfiguration(SampleData.configuration());
        ResolvedSchema declared = tEnv.from(table).getResolvedSchema();
        Schema.Builder schema = Schema.newBuilder();
        for (Column column : declared.getColumns()) {
            if (column instanceof Column.ComputedColumn) {
                schema.columnByExpression(column.getName(), ((Column.ComputedColumn) column).getExpression().asSerializableString());
            } else if (column.isPersisted() || !sink) {
                schema.column(column.getName(), column.getDataType().getLogicalType().asSerializableString());
            }
        }
        declared.getWatermarkSpecs().forEach(
                spec -> schema.watermark(spec.getRowtimeAttribute(), spec.getWatermarkExpression().asSerializableString()));
        declared.getPrimaryKey().ifPresent(key -> schema.primaryKey(key.getColumns()));
        tEnv.dropTemporaryTable(table);
        tEnv.createTemporaryTable(table, descriptor.schema(schema.build()).build());
    }

    @Override
    public String factoryIdentifier() {
        return "sample";
    }

    @Override
    public Set<ConfigOption<?>> requiredOptions() {
        return Set.of(DATA);
    }

    @Override
    public Set<ConfigOption<?>> optionalOptions() {
        return Set.of(UPDATES);
    }

    @Override
    public DynamicTableSource createDynamicTableSource(Context context) {
        var options = context.getCatalogTable().getOptions();
        return new Source(options.get(DATA.key()), Boolean.parseBoolean(options.get(UPDATES.key())), context.getPhysicalRowDataType());
    }

    static TypeInformation<?> typeOf(DataType type) {
        List<DataType> parts = type.getChildren();
        switch (type.getLogicalType().getTypeRoot()) {
            case ROW:
                return Types.ROW_NAMED(DataType.getFieldNames(type).toArray(new String[0]),
                        parts.stream().map(SampleTables::typeOf).toArray(TypeInformation[]::new));
            case ARRAY:
                return Types.OBJECT_ARRAY(typeOf(parts.get(0)));
            case MAP:
                return Types.MAP(typeOf(parts.get(0)), typeOf(parts.get(1)));
            default:
                return TypeInformation.of(type.getLogicalType().getDefaultConversion());
        }
    }

    private static final class ToInternal<T> extends RichMapFunction<T, RowData> {
        private final DynamicTableSource.DataStructureConverter converter;

        ToInternal(DynamicTableSource.DataStructureConverter converter) {
            this.converter = converter;
        }

        @Override
        public void open(OpenContext context) {
            converter.open(RuntimeConverter.Context.create(getRuntimeContext().getUserCodeClassLoader()));
        }

        @Override
        public RowData map(T row) {
            return (RowData) converter.toInternal(row);
        }
    }

    private record Source(String data, boolean updates, DataType type) implements ScanTableSource {
        @Override
        public ChangelogMode getChangelogMode() {
            return updates ? ChangelogMode.all() : ChangelogMode.insertOnly();
        }

        @Override
        public ScanRuntimeProvider getScanRuntimeProvider(ScanContext context) {
            DataStructureConverter converter = context.createDataStructureConverter(type);
            return new DataStreamScanProvider() {
                @Override
                public DataStream<RowData> produceDataStream(ProviderContext provider, StreamExecutionEnvironment env) {
                    TypeInformation<RowData> internal = context.createTypeInformation(type);
                    return SampleData.read(env, data, typeOf(type)).map(new ToInternal<>(converter), internal);
                }

                @Override
                public boolean isBounded() {
                    return false;
                }
            };
        }

        @Override
        public DynamicTableSource copy() {
            return this;
        }

        @Override
        public String asSummaryString() {
            return "sample data";
        }
    }
}
