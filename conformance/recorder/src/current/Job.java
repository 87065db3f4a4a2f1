import java.net.URL;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.table.api.EnvironmentSettings;
import org.apache.flink.table.api.Table;
import org.apache.flink.table.api.TableResult;
import org.apache.flink.table.api.internal.TableResultInternal;
import org.apache.flink.table.catalog.ResolvedSchema;
import org.apache.flink.table.data.RowData;
import org.apache.flink.util.CloseableIterator;

/** One program's job on Flink 1.20 or later, run as execute().print() runs it. */
final class Job {
    private final StreamExecutionEnvironment environment;
    private final ClassLoader loader;
    private TableResultInternal result;

    Job(URL classPath, ClassLoader loader, boolean paced) {
        this.environment = new PacedEnvironment(classPath, loader, paced);
        this.loader = loader;
    }

    StreamExecutionEnvironment environment() {
        return environment;
    }

    EnvironmentSettings settings() {
        return EnvironmentSettings.newInstance().withClassLoader(loader).build();
    }

    List<Object> schema(Table table) {
        return columns(table.getResolvedSchema());
    }

    /** Takes the rows of a statement such as SHOW for the answer, and returns their schema. */
    List<Object> take(TableResult shown) {
        result = (TableResultInternal) shown;
        return columns(shown.getResolvedSchema());
    }

    private static List<Object> columns(ResolvedSchema schema) {
        return schema.getColumns().stream()
            .map(column -> Entries.column(column.getName(), column.getDataType())).collect(Collectors.toList());
    }

    String printSchema(Table table) {
        return table.getResolvedSchema().toString();
    }

    void start(Table table) {
        result = (TableResultInternal) table.execute();
    }

    List<Object> rows() throws Exception {
        List<Object> rows = new ArrayList<>();
        try (CloseableIterator<RowData> changes = result.collectInternal()) {
            while (changes.hasNext()) {
                RowData row = changes.next();
                String[] values = result.getRowDataToStringConverter().convert(row);
                for (int i = 0; i < values.length; i++) {
                    values[i] = row.isNullAt(i) ? null : values[i];
                }
                rows.add(Entries.row(row.getRowKind(), values));
            }
        }
        return rows;
    }
}
