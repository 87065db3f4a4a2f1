package sample;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.flink.table.api.TableResult;
import org.apache.flink.table.catalog.Column;
import org.apache.flink.table.catalog.ResolvedSchema;
import org.apache.flink.table.types.logical.RowType;
import org.apache.flink.types.Row;
import org.apache.flink.types.RowKind;
import org.apache.flink.util.CollectionUtil;

/** A result of the job: the changes that it got, those that make up what it holds, and its key if it upserts. */
record Contents(RowType type, List<Row> changes, List<Row> held, List<String> key) {
    static Contents of(TableResult result) {
        List<Row> changes = CollectionUtil.iteratorToList(result.collect());
        return new Contents((RowType) result.getResolvedSchema().toSourceRowDataType().getLogicalType(), changes, changes, List.of());
    }

    static Contents of(StandIn.Declared sink) {
        ResolvedSchema schema = sink.table().getResolvedSchema();
        List<String> keys = schema.getColumns().stream()
                .filter(Column::isPersisted)
                .map(column -> column instanceof Column.MetadataColumn m ? "$" + m.getMetadataKey().orElse(m.getName()) : column.getName())
                .toList();
        return new Contents((RowType) schema.toSinkRowDataType().getLogicalType(), rowsAt(sink.changelog(), keys), rowsAt(sink.place(), keys),
                sink.facts().path("writes").asText().equals("upserts") ? sink.key() : List.of());
    }

    private static List<Row> rowsAt(String place, List<String> keys) {
        return StandIn.contents(place).stream().map(change -> {
            Row row = change.pick(keys);
            row.setKind(change.kind());
            return row;
        }).toList();
    }

    List<String> changelog() {
        return changes.stream().map(row -> row.getKind().shortString() + line(row)).toList();
    }

    List<String> finalRows() {
        Map<String, List<String>> rows = new LinkedHashMap<>();
        for (Row row : held) {
            String line = line(row);
            String id = key.isEmpty() ? line : key.stream().map(name -> Values.print(row.getField(type.getFieldIndex(name))) + "\0").toList().toString();
            List<String> same = rows.computeIfAbsent(id, absent -> new ArrayList<>());
            if (!key.isEmpty()) {
                same.clear();
            }
            if (row.getKind() == RowKind.INSERT || row.getKind() == RowKind.UPDATE_AFTER) {
                same.add(line);
            } else {
                same.remove(line);
            }
        }
        return rows.values().stream().flatMap(List::stream).toList();
    }

    private String line(Row row) {
        return Values.line(IntStream.range(0, row.getArity()).mapToObj(row::getField).map(v -> v == null ? null : Values.print(v)).toList(), type);
    }
}
