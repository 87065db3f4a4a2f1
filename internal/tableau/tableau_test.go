package tableau

import (
	"strings"
	"testing"

	"tableplay/core/release"
	"tableplay/core/types"
)

func TestGrid(t *testing.T) {
	columns := []types.Field{{Name: "word", Type: types.String()}, {Name: "n", Type: types.Of(types.Integer)}}
	long, wide := strings.Repeat("x", 31), "北京"
	var out strings.Builder
	grid := New(&out, release.V2_2, columns, true)
	_ = grid.Row("+I", []*string{&long, nil})
	_ = grid.Row("-U", []*string{&wide, new("7")})
	_ = grid.Close()
	want := `+----+--------------------------------+-------------+
| op |                           word |           n |
+----+--------------------------------+-------------+
| +I | xxxxxxxxxxxxxxxxxxxxxxxxxxx... |      <NULL> |
| -U |                           北京 |           7 |
+----+--------------------------------+-------------+
2 rows in set
`
	if out.String() != want {
		t.Errorf("got\n%s\nwant\n%s", &out, want)
	}
}

func TestEmptyGridByRelease(t *testing.T) {
	for r, want := range map[release.Release]string{
		release.V2_2:  "Empty set\n",
		release.V1_11: "+--------+\n|     ok |\n+--------+\n0 row in set\n",
	} {
		var out strings.Builder
		_ = New(&out, r, []types.Field{{Name: "ok", Type: types.Of(types.Boolean)}}, false).Close()
		if out.String() != want {
			t.Errorf("%s: got %q, want %q", r, &out, want)
		}
	}
}
