package sqldialect

import (
	"cmp"
	"os"
	"slices"
	"strings"
	"testing"

	"tableplay/core/release"
	"tableplay/grammar/sql"
)

func lines(t *testing.T, path string) []string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return strings.Split(strings.TrimSuffix(string(data), "\n"), "\n")
}

// Each line of verdicts.tsv has a statement and what the parser of 2.2 made of it, and then those of 1.20 and 2.3 where
// they differ: the class of the tree, or "!" and the message. conformance/recorder/parse writes it.
func TestVerdictsMatchFlinksParser(t *testing.T) {
	differences := lines(t, "testdata/differences.txt")
	for _, line := range lines(t, "testdata/verdicts.tsv") {
		fields := strings.Split(line, "\t")
		agrees := true
		for i, dialect := range []sql.Dialect{Of(release.V2_2), Of(release.V1_20), Of(release.V2_3)} {
			want, refused := strings.CutPrefix(cmp.Or(fields[i+1], fields[1]), "!")
			statements, err := sql.ParseStatements(fields[0], dialect)
			switch {
			case err == nil && (!refused || statements[0].IsUnread()), err != nil && (err.Unread != "" || err.Message == want):
			case err != nil && !refused, !slices.Contains(differences, fields[0]):
				t.Errorf("%s on %s: got %v, want %s", fields[0], []string{"2.2", "1.20", "2.3"}[i], err, want)
			default:
				agrees = false
			}
		}
		if agrees && slices.Contains(differences, fields[0]) {
			t.Errorf("%s no longer differs", fields[0])
		}
	}
}
