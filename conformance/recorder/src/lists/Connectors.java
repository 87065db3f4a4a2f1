import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.ServiceLoader;
import java.util.TreeMap;
import java.util.TreeSet;
import org.apache.flink.configuration.ConfigOption;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.FallbackKey;
import org.apache.flink.table.api.EnvironmentSettings;
import org.apache.flink.table.api.TableEnvironment;
import org.apache.flink.table.api.internal.TableEnvironmentInternal;
import org.apache.flink.table.catalog.ObjectIdentifier;
import org.apache.flink.table.connector.sink.abilities.SupportsWritingMetadata;
import org.apache.flink.table.connector.source.abilities.SupportsReadingMetadata;
import org.apache.flink.table.factories.DynamicTableFactory;
import org.apache.flink.table.factories.DynamicTableSinkFactory;
import org.apache.flink.table.factories.DynamicTableSourceFactory;
import org.apache.flink.table.factories.Factory;
import org.apache.flink.table.factories.FactoryUtil;
import org.apache.flink.table.types.DataType;

/** Lists the options, abilities and metadata of the connectors on the class path, for one release. It opens no connection. */
final class Connectors {
    private static final String KAFKA = ", 'topic' = 't', 'properties.bootstrap.servers' = 'localhost:1', 'value.format' = 'raw'";
    /** What each connector needs before it makes a source or a sink. */
    private static final Map<String, String> NEEDED = Map.of(
        "blackhole", "", "datagen", "", "print", "", "kafka", KAFKA, "upsert-kafka", KAFKA + ", 'key.format' = 'raw'",
        "filesystem", ", 'path' = 'p', 'format' = 'raw'", "jdbc", ", 'url' = 'jdbc:mysql://localhost:1/d', 'table-name' = 't'",
        "mysql-cdc", ", 'hostname' = 'localhost', 'username' = 'u', 'password' = 'p', 'database-name' = 'd', 'table-name' = 't'");

    public static void main(String[] arguments) throws Exception {
        Map<String, Factory> factories = new TreeMap<>();
        for (Factory factory : ServiceLoader.load(Factory.class)) {
            if (factory instanceof DynamicTableFactory && NEEDED.containsKey(factory.factoryIdentifier())) {
                factories.put(factory.factoryIdentifier(), factory);
            }
        }
        for (Factory factory : factories.values()) {
            System.out.println(factory.factoryIdentifier() + " " + arguments[0]);
            TreeSet<String> lines = new TreeSet<>();
            for (ConfigOption<?> option : factory.requiredOptions()) {
                lines.add(line("required", option));
            }
            for (ConfigOption<?> option : factory.optionalOptions()) {
                lines.add(line("optional", option));
            }
            lines.forEach(System.out::println);
            DynamicTableFactory.Context context = context(factory.factoryIdentifier());
            if (factory instanceof DynamicTableSourceFactory sources) {
                Object source = sources.createDynamicTableSource(context);
                describe("source", source, source instanceof SupportsReadingMetadata m ? m.listReadableMetadata() : Map.of());
            }
            if (factory instanceof DynamicTableSinkFactory sinks) {
                Object sink = sinks.createDynamicTableSink(context);
                describe("sink", sink, sink instanceof SupportsWritingMetadata m ? m.listWritableMetadata() : Map.of());
            }
        }
    }

    /** Writes the option's key, its type, and its other keys. */
    private static String line(String need, ConfigOption<?> option) throws Exception {
        Class<?> type = (Class<?>) hidden(option, "getClazz");
        String kind = (Boolean) hidden(option, "isList") ? "List" : type.getSimpleName();
        if (type.isEnum()) {
            List<String> values = new ArrayList<>();
            for (Object value : type.getEnumConstants()) {
                values.add(value.toString());
            }
            kind = type.getName() + "=" + String.join(",", values);
        }
        String line = "\t" + need + " " + option.key() + " " + kind;
        for (FallbackKey key : option.fallbackKeys()) {
            line += " " + key.getKey();
        }
        return line;
    }

    private static Object hidden(ConfigOption<?> option, String name) throws Exception {
        Method method = ConfigOption.class.getDeclaredMethod(name);
        method.setAccessible(true);
        return method.invoke(option);
    }

    private static DynamicTableFactory.Context context(String connector) {
        TableEnvironmentInternal tEnv = (TableEnvironmentInternal) TableEnvironment.create(EnvironmentSettings.inStreamingMode());
        String key = connector.equals("upsert-kafka") || connector.equals("mysql-cdc") ? " PRIMARY KEY NOT ENFORCED" : "";
        tEnv.executeSql("CREATE TABLE t (a STRING" + key + ") WITH ('connector' = '" + connector + "'" + NEEDED.get(connector) + ")");
        ObjectIdentifier id = ObjectIdentifier.of("default_catalog", "default_database", "t");
        return new FactoryUtil.DefaultDynamicTableContext(id, tEnv.getCatalogManager().getTableOrError(id).getResolvedTable(),
            Map.of(), new Configuration(), Connectors.class.getClassLoader(), false);
    }

    private static void describe(String role, Object made, Map<String, DataType> metadata) {
        TreeSet<String> abilities = new TreeSet<>();
        for (Class<?> type = made.getClass(); type != null; type = type.getSuperclass()) {
            for (Class<?> ability : type.getInterfaces()) {
                abilities.add(ability.getSimpleName());
            }
        }
        System.out.println("\t" + role + " " + made.getClass().getName() + " " + String.join(" ", abilities));
        metadata.forEach((key, type) -> System.out.println("\t" + role + "-metadata " + key + " " + type));
    }
}
