package sample;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.configuration.ConfigOption;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.JsonNode;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.ObjectMapper;
import org.apache.flink.table.api.DataTypes;
import org.apache.flink.table.catalog.Column;
import org.apache.flink.table.catalog.ResolvedCatalogTable;
import org.apache.flink.table.connector.ChangelogMode;
import org.apache.flink.table.connector.sink.DynamicTableSink;
import org.apache.flink.table.connector.source.DynamicTableSource;
import org.apache.flink.table.factories.DynamicTableSinkFactory;
import org.apache.flink.table.factories.DynamicTableSourceFactory;
import org.apache.flink.table.types.DataType;
import org.apache.flink.types.Row;
import org.apache.flink.types.RowKind;

/**
 * The connector 'stand-in'. A table reads its sample data, and then what was inserted, which is printed and kept in memory.
 * It takes any options and ignores them. data/tables.json says how each table's own connector behaves.
 */
public final class StandIn implements DynamicTableSourceFactory, DynamicTableSinkFactory {
    /** One change, with its values by the names of columns and the keys of metadata. */
    record Change(RowKind kind, HashMap<String, Object> values) implements Serializable {
        static Change of(Row row, List<String> keys) {
            HashMap<String, Object> values = new HashMap<>();
            for (int i = 0; i < keys.size(); i++) {
                values.put(keys.get(i), row.getField(i));
            }
            return new Change(row.getKind(), values);
        }

        Row pick(List<String> keys) {
            return Row.of(keys.stream().map(values::get).toArray());
        }
    }

    /** What each file, topic or table of a database holds. */
    private static final Map<String, List<Change>> PLACES = new HashMap<>();

    /** The tables that have been written, by their identifiers. */
    static final Map<String, Declared> SINKS = new HashMap<>();

    static synchronized void restart() {
        PLACES.clear();
        SINKS.clear();
    }

    static synchronized List<Change> contents(String place) {
        return PLACES.computeIfAbsent(place, absent -> new ArrayList<>());
    }

    /** A table's declaration, with its entry in data/tables.json. */
    record Declared(String id, String name, ResolvedCatalogTable table, JsonNode facts) {
        String place() {
            return facts.path("place").asText();
        }

        /** The place that keeps every change that this very table is given, with its own kind. */
        String changelog() {
            return "written " + id;
        }

        ChangelogMode mode(String role, ChangelogMode otherwise) {
            return switch (facts.path(role).asText()) {
                case "inserts" -> ChangelogMode.insertOnly();
                case "upserts" -> ChangelogMode.upsert();
                default -> otherwise;
            };
        }

        List<String> key() {
            return table.getResolvedSchema().getPrimaryKey().map(key -> List.copyOf(key.getColumns())).orElse(List.of());
        }

        Map<String, DataType> metadata() {
            Map<String, DataType> types = new LinkedHashMap<>();
            for (Column column : table.getResolvedSchema().getColumns()) {
                if (column instanceof Column.MetadataColumn metadata) {
                    types.put(metadata.getMetadataKey().orElse(column.getName()), column.getDataType());
                }
            }
            return types;
        }

        DataType physical() {
            return table.getResolvedSchema().toPhysicalRowDataType();
        }

        /** The keys of a change's values, for the physical columns and some metadata. */
        List<String> keys(List<String> metadata) {
            List<String> keys = new ArrayList<>(DataType.getFieldNames(physical()));
            metadata.forEach(key -> keys.add("$" + key));
            return keys;
        }

        /** Puts the sample data in the table's place, before anything else goes there. */
        List<Change> load() {
            List<Change> contents = contents(place());
            if (!facts.has("data") || !contents("loaded " + place()).isEmpty()) {
                return contents;
            }
            contents("loaded " + place()).add(null);
            List<DataTypes.Field> fields = new ArrayList<>();
            List<String> keys = new ArrayList<>();
            for (Column column : table.getResolvedSchema().getColumns()) {
                if (!(column instanceof Column.ComputedColumn)) {
                    fields.add(DataTypes.FIELD(column.getName(), column.getDataType()));
                    keys.add(column instanceof Column.MetadataColumn m ? "$" + m.getMetadataKey().orElse(m.getName()) : column.getName());
                }
            }
            TypeInformation<?> type = SampleTables.typeOf(DataTypes.ROW(fields));
            List<Change> sample = new ArrayList<>();
            try (BufferedReader lines = new BufferedReader(new InputStreamReader(
                    SampleData.open(facts.get("data").asText()), StandardCharsets.UTF_8))) {
                for (String line = lines.readLine(); line != null; line = lines.readLine()) {
                    sample.add(Change.of((Row) SampleRecords.parse(line, type), keys));
                }
            } catch (Exception e) {
                throw new IllegalStateException("The sample data of " + name + " cannot be read.", e);
            }
            contents.addAll(0, sample);
            return contents;
        }
    }

    private static Declared declared(Context context) {
        try {
            JsonNode tables = new ObjectMapper().readTree(SampleData.open("tables.json"));
            String id = context.getObjectIdentifier().asSummaryString();
            return new Declared(id, context.getObjectIdentifier().getObjectName(), context.getCatalogTable(), tables.path(id));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public DynamicTableSource createDynamicTableSource(Context context) {
        Declared declared = declared(context);
        return declared.facts().path("lookup").asBoolean() ? new StandInSource.WithLookup(declared) : new StandInSource(declared);
    }

    @Override
    public DynamicTableSink createDynamicTableSink(Context context) {
        Declared declared = declared(context);
        SINKS.put(declared.id(), declared);
        return new StandInSink(declared);
    }

    @Override
    public String factoryIdentifier() {
        return "stand-in";
    }

    @Override
    public Set<ConfigOption<?>> requiredOptions() {
        return Set.of();
    }

    @Override
    public Set<ConfigOption<?>> optionalOptions() {
        return Set.of();
    }
}
