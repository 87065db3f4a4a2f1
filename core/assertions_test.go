package core

import (
	"strings"
	"testing"

	"tableplay/core/api"
)

func TestAssertionsDecideTheOutcome(t *testing.T) {
	const junit4, junit5, assertJ = "org.junit.Assert.*", "org.junit.jupiter.api.Assertions.*", "org.assertj.core.api.Assertions.*"
	const class = `import static IMPORT;
import java.util.*;
import org.apache.flink.table.api.*;
import org.apache.flink.types.Row;
import org.apache.flink.util.CollectionUtil;
public class CountTest {
  TableEnvironment tEnv = TableEnvironment.create(EnvironmentSettings.inStreamingMode());
  @Test public void counts() throws Exception {
    List<Row> rows = CollectionUtil.iteratorToList(tEnv.sqlQuery("SELECT * FROM (VALUES ('a', CAST(1 AS BIGINT)), ('b', 2))").execute().collect());
    long count = rows.size();
    BODY
  }
  @Test public void other() { tEnv.sqlQuery("SELECT 1").execute().print(); }
}`
	for _, c := range []struct {
		imported, body string
		want           api.Outcome
	}{
		{junit4, `assertEquals("size", 2, count); assertEquals(Row.of("a", 1L), rows.get(0)); assertEquals(0.3, 0.1 + 0.2, 1e-9);`, api.Ran},
		{junit4, `assertEquals("size", 3, rows.size());`, api.Rejected},
		{junit5, `assertEquals(List.of(Row.of("a", 1L), Row.of("b", 2L)), rows, "rows"); assertNotNull(rows); assertFalse(rows.isEmpty());`, api.Ran},
		{junit5, `assertEquals(List.of(Row.of("a", 1), Row.of("b", 2)), rows);`, api.Rejected},
		{junit5, `assertTrue(rows.isEmpty(), "none"); fail();`, api.Rejected},
		{junit5, `try { fail("no"); } catch (AssertionError e) { assertNotEquals(1, count); }`, api.Ran},
		{junit5, `try { tEnv.sqlQuery("SELECT x"); fail(); } catch (ValidationException e) {}`, api.Unsupported},
		{junit5, `assertIterableEquals(List.of(), rows);`, api.Unsupported},
		{junit5, `org.junit.jupiter.api.Assertions.assertIterableEquals(List.of(), rows);`, api.Unsupported},
		{junit5, `assert rows.isEmpty();`, api.Unsupported},
		{"org.hamcrest.MatcherAssert.*", `assertThat("reason", rows.isEmpty());`, api.Unsupported},
		{assertJ, `assertThat(rows).hasSize(2).containsExactlyInAnyOrder(Row.of("b", 2L), Row.of("a", 1L));`, api.Ran},
		{assertJ, `assertThat(rows).containsExactly(Row.of("b", 2L), Row.of("a", 1L));`, api.Rejected},
		{assertJ, `assertThat(rows).doesNotHaveDuplicates();`, api.Unsupported},
	} {
		answer := Run(api.Request{Program: strings.NewReplacer("IMPORT", c.imported, "BODY", c.body).Replace(class), Detail: true})
		if answer.Outcome != c.want || len(answer.Rows) == 0 || c.want != api.Ran && !strings.HasPrefix(answer.Diagnostics[0].Code, "assertion-") {
			t.Errorf("%s\ngives %d rows and %s", c.body, len(answer.Rows), summary(answer))
		}
	}
}
