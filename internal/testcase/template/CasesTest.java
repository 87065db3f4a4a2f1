package sample;

import static org.junit.jupiter.api.Assertions.assertAll;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.fail;
import static org.junit.jupiter.api.Assumptions.abort;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.JsonNode;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.ObjectMapper;
import org.apache.flink.table.types.logical.RowType;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** Runs the job once for each entry of cases.json, and compares its results with the expected ones. */
class CasesTest {
    @TestFactory
    Stream<DynamicTest> cases() throws Exception {
        return items(new ObjectMapper().readTree(CasesTest.class.getResourceAsStream("/cases.json")))
                .map(entry -> DynamicTest.dynamicTest(entry.get("name").asText(), () -> run(entry)));
    }

    private static Stream<JsonNode> items(JsonNode list) {
        return StreamSupport.stream(list.spliterator(), false);
    }

    private static void run(JsonNode entry) throws Throwable {
        String name = entry.get("name").asText();
        if (entry.has("broken")) {
            fail(name + ": " + entry.get("broken").asText());
        } else if (entry.has("skipped")) {
            abort(entry.get("skipped").asText());
        }
        Map<String, Contents> queries = new HashMap<>();
        SampleData.restart(entry.get("data").asText());
        StandIn.restart();
        Results.TABLES.clear();
        Results.onQuery = result -> queries.put("query " + (queries.size() + 1), Contents.of(result));
        Method main = Class.forName(System.getProperty("main.class")).getMethod("main", String[].class);
        main.setAccessible(true);
        try {
            main.invoke(null, (Object) new String[0]);
        } catch (InvocationTargetException e) {
            throw e.getCause();
        }
        assertAll(name, items(entry.get("expected")).map(expected -> () -> compare(expected, contents(expected, queries))));
    }

    private static Contents contents(JsonNode expected, Map<String, Contents> queries) {
        String name = expected.get("name").asText();
        if (expected.has("sink")) {
            return Contents.of(StandIn.SINKS.get(expected.get("sink").asText()));
        } else if (queries.containsKey(name)) {
            return queries.get(name);
        }
        return Contents.of((Results.script == null ? Results.TABLES.get(name) : Results.script.from("`" + name.replace(".", "`.`") + "`")).execute());
    }

    private static void compare(JsonNode expected, Contents actual) {
        String file = expected.get("name").asText() + ".expected.csv";
        List<String> header = items(expected.get("header")).map(JsonNode::asText).toList();
        RowType type = actual.type();
        boolean isChangelog = header.size() > type.getFieldCount() && header.get(0).matches("(?i)_*op");
        int first = isChangelog ? 1 : 0;
        List<String> columns = header.subList(first, header.size());
        assertEquals(columns.stream().sorted().toList(), type.getFieldNames().stream().sorted().toList(), "the columns of " + file);

        List<String> wanted = new ArrayList<>();
        for (JsonNode row : expected.get("rows")) {
            assertEquals(header.size(), row.size(), "the number of values in a line of " + file);
            List<String> texts = type.getFieldNames().stream().map(name -> row.get(first + columns.indexOf(name)).textValue()).toList();
            wanted.add((isChangelog ? row.get(0).asText().toUpperCase() : "") + Values.line(texts, type));
        }
        List<String> got = new ArrayList<>(isChangelog ? actual.changelog() : actual.finalRows());
        if (!isChangelog) {
            wanted.sort(null);
            got.sort(null);
        }
        assertEquals(wanted, got, file + " " + type.getFieldNames());
    }
}
