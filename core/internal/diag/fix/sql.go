package fix

import (
	"fmt"
	"strconv"
	"strings"

	"tableplay/core/internal/diag"
	"tableplay/core/internal/expr/sqldialect"
	"tableplay/core/release"
	"tableplay/grammar/source"
)

// sqlRenderer writes SQL, in a script or in a string.
type sqlRenderer struct{ release release.Release }

func (r sqlRenderer) render(c Code, args []string) string {
	switch c.kind {
	case column:
		return sqldialect.Of(r.release).Quote(c.name)
	case text:
		return "'" + strings.ReplaceAll(c.name, "'", "''") + "'"
	case number:
		return strconv.FormatInt(c.count, 10)
	case interval:
		if c.count > 99 {
			return fmt.Sprintf("INTERVAL '%d' %s(%d)", c.count, c.name, len(fmt.Sprint(c.count)))
		}
		return fmt.Sprintf("INTERVAL '%d' %s", c.count, c.name)
	case dataType:
		return c.dataType.String()
	case method:
		return strings.ToUpper(c.name) + "(" + strings.Join(args, ", ") + ")"
	case function:
		return c.name
	case cast:
		return "CAST(" + args[0] + " AS " + args[1] + ")"
	case alias:
		return args[0] + " AS " + r.render(Column(c.name), nil)
	default:
		return args[0]
	}
}

// Query returns a piece of SQL as a program of its own, against which code with ranges of that SQL is spelled.
func Query(query source.Mapped, r release.Release) *diag.Program {
	whole := source.Written(query.Text, source.Range{End: len(query.Text)})
	return &diag.Program{Files: source.NewFiles([]string{""}, []string{query.Text}), Release: r, Queries: []source.Mapped{whole}}
}

// InQuery is a fix whose ranges are those of a piece of SQL. It is withdrawn if it touches a part that was computed.
type InQuery struct {
	Query source.Mapped
	Fix   diag.Fix
}

// Edits moves the fix's edits to where the SQL is written.
func (in InQuery) Edits(p *diag.Program) []source.Edit {
	edits := in.Fix.Render(Query(in.Query, p.Release))
	for i, edit := range edits {
		at := edit.Range
		place := in.Query.Locate(at)
		// An insertion between two string literals goes at the end of the first.
		if at.Start == at.End && at.Start > 0 {
			if before := in.Query.Locate(source.Range{Start: at.Start - 1, End: at.Start}); !before.IsZero() {
				place = source.Range{Start: before.End, End: before.End}
			}
		}
		if place.IsZero() || !in.Query.Slice(at.Start, at.End).IsWritten() {
			return nil
		}
		edits[i].Range = place
	}
	return edits
}

// Embed takes over a note's code and edits whose ranges are those of a piece of SQL.
func Embed(note *diag.Note, query source.Mapped, r release.Release) {
	p := Query(query, r)
	note.Text = note.Text.Spelled(p)
	for i, inner := range note.Fixes {
		note.Fixes[i] = diag.Fix{Title: inner.Title.Spelled(p), Intents: []diag.Intent{InQuery{query, inner}}}
	}
}
