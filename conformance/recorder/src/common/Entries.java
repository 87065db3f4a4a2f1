import java.util.LinkedHashMap;
import java.util.Map;
import org.apache.flink.table.types.DataType;
import org.apache.flink.types.RowKind;

/** The entries of a record's schema and rows. */
final class Entries {
    private Entries() {}

    static Map<String, Object> column(String name, DataType type) {
        return pair("name", name, "type", type.getLogicalType().asSummaryString());
    }

    static Map<String, Object> row(RowKind kind, String[] values) {
        return pair("kind", kind.shortString(), "values", values);
    }

    private static Map<String, Object> pair(String firstKey, Object first, String secondKey, Object second) {
        Map<String, Object> entry = new LinkedHashMap<>();
        entry.put(firstKey, first);
        entry.put(secondKey, second);
        return entry;
    }
}
