package tablebind

import (
	"strings"

	"tableplay/core/internal/data/lists"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/expr"
	"tableplay/core/types"
)

// Path is the name of a table or a function: its catalog and database, where they are given, and its own name.
type Path []string

// ParsePath reads a path such as "db.`my table`".
func ParsePath(text string) (Path, error) {
	if strings.TrimSpace(text) == "" {
		return nil, diag.Validation("Parts of the object identifier are null or whitespace-only.").
			Explain("table-path", "path", text)
	}
	var path Path
	for rest, more := text, true; more; rest, more = strings.CutPrefix(strings.TrimSpace(rest), ".") {
		var part string
		if part, rest = expr.CutIdentifier(strings.TrimSpace(rest)); part == "" {
			return nil, invalidPath(text)
		}
		path = append(path, part)
		if strings.TrimSpace(rest) == "" {
			break
		} else if strings.TrimSpace(rest)[0] != '.' {
			return nil, invalidPath(text)
		}
	}
	const longest = 3
	if len(path) > longest {
		return nil, invalidPath(text).Explain("table-path.long", "path", text)
	}
	return path, nil
}

func invalidPath(text string) *diag.Failure {
	return diag.Reject("org.apache.flink.table.api.SqlParserException", "Invalid SQL identifier %s.", text).
		Explain("table-path", "path", text)
}

// Name returns the last part.
func (p Path) Name() string { return p[len(p)-1] }

func (p Path) String() string {
	return strings.Join(lists.Map(p, types.Quote), ".")
}
