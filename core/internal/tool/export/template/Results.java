package sample;

import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.flink.table.api.Table;
import org.apache.flink.table.api.TableEnvironment;
import org.apache.flink.table.api.TableResult;

/** Where a test finds the job's tables once the job has run. */
public final class Results {
    static final Map<String, Table> TABLES = new HashMap<>();
    /** A script's environment, and what becomes of each of its queries. */
    static TableEnvironment script;
    static Consumer<TableResult> onQuery = TableResult::print;

    private Results() {}

    public static void keep(String name, Table table) {
        TABLES.put(name, table);
    }
}
