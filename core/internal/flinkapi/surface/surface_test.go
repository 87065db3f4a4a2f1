package surface_test

import (
	"fmt"
	"testing"

	"tableplay/core/internal/flinkapi/surface"
	"tableplay/core/release"
)

func TestOverloadsByRelease(t *testing.T) {
	for _, test := range []struct {
		release           release.Release
		class, name, want string
	}{
		{release.V1_11, "Table", "select", "[select(String) select(Expression...)]"},
		{release.V1_20, "Table", "select", "[select(Expression...)]"},
		{release.V1_11, "Table", "limit", "[]"},
		{release.V2_2, "Table", "execute", "[execute()]"},
		{release.V2_2, "ApiExpression", "between", "[between(Object, Object)]"},
		{release.V1_11, "StreamTableEnvironment", "sqlQuery", "[sqlQuery(String)]"},
		{release.V2_2, "StreamTableEnvironment", "create",
			"[create(StreamExecutionEnvironment) create(StreamExecutionEnvironment, EnvironmentSettings)]"},
		{release.V2_2, "Schema$Builder", "watermark", "[watermark(String, Expression) watermark(String, String)]"},
	} {
		if got := fmt.Sprint(surface.In(test.release, surface.Overloads(test.class, test.name))); got != test.want {
			t.Errorf("%s.%s on %s: got %s, want %s", test.class, test.name, test.release, got, test.want)
		}
	}
}
