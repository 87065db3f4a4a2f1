package format

import (
	"encoding/json"
	"slices"
	"strings"

	"tableplay/core/internal/diag"
	"tableplay/core/internal/diag/fix"
	"tableplay/core/release"
	"tableplay/core/types"
)

// diagnose finds the likeliest cause of a finding in the current message, and the fixes that keep what the data means.
func (r *Report) diagnose(f Finding) (entry *Entry, fixes []diag.Fix) {
	entry = &Entry{Finding: f, Line: r.line, count: 1}
	say := func(key string, args ...any) {
		entry.Problem = diag.Say(key, append(args, "field", f.Field, "type", typeName(f.Type), "value", excerpt(f.Text), "format", r.use.Name)...)
	}
	if slices.Contains([]Trouble{MissingKey, NoOperation, UnknownOperation}, f.Trouble) {
		if problem, fixes := r.wrongEnvelope(); !problem.IsZero() {
			entry.Field, entry.Problem, entry.Rereadable = "", problem, true
			return entry, fixes
		}
	}
	if r.use.IsCSV() && slices.Contains([]Trouble{BadValue, TooFewCells, Malformed}, f.Trouble) {
		if other := r.otherDelimiter(); other != "" {
			say("payload.delimiter", "found", other, "delimiter", r.use.text(fieldDelimiter))
			entry.Field, entry.Rereadable = "", true
			return entry, []diag.Fix{r.use.setOption(fieldDelimiter, other)}
		}
	}
	switch f.Trouble {
	case BadValue:
		entry.Rereadable = true
		fixes = r.explainValue(f, say)
	case MissingKey:
		entry.Rereadable = true
		fixes, entry.unexplained = r.explainMissing(f, say)
	case Malformed, NotAnObject, TooFewCells, TooManyCells, HeaderRow, TextAfter, WrongSize:
		entry.Rereadable = true
		fixes = r.explainLayout(f, say)
	case NoOperation:
		say("payload.no-operation", "key", r.use.envelope.operation)
	case UnknownOperation:
		e := r.use.envelope
		say("payload.operation", "key", e.operation, "choices", append(slices.Clone(e.inserts), e.update, e.remove), "option", r.use.Prefix()+ignoreErrors)
	case NoBefore:
		say("payload.no-before", "key", r.use.envelope.before)
	case NoRow:
		say("payload.no-row")
	case OldOfAnotherRow:
		say("payload.old-of-another")
	case Filtered:
		say("payload.filtered")
	case TooManyDigits:
		say("payload.digits")
		fixes = r.retype(f, types.DecimalOf(38, f.Type.Scale))
	case NotTrue:
		say("payload.not-true")
		entry.Rereadable = true
	case FractionLost:
		say("payload.fraction-lost")
		fixes = r.retype(f, types.Of(types.Double))
	case NoSuchDay:
		say("payload.no-such-day")
	case NullInNotNull:
		say("payload.not-null")
	}
	return entry, fixes
}

// sayer sets an entry's problem. The finding's field, type and value are at hand in every sentence.
type sayer func(key string, args ...any)

func typeName(t *types.Type) string {
	if t == nil {
		return ""
	}
	return t.WithNotNull(false).String()
}

func excerpt(text string) string {
	const most = 60
	if runes := []rune(text[:min(len(text), 4*most+1)]); len(runes) > most {
		text = string(runes[:most]) + "…"
	}
	return strings.NewReplacer("\n", "↵", "\r", "").Replace(text)
}

// column returns the place of a finding's field, if that is a whole column that is declared in SQL.
func (r *Report) column(f Finding) (place Place, found bool) {
	if r.table.Places == nil || r.table.Columns[f.Column].Type != f.Type {
		return place, false
	}
	return r.table.Places[f.Column], !r.table.Places[f.Column].Type.IsZero()
}

func (r *Report) retype(f Finding, to *types.Type) []diag.Fix {
	place, found := r.column(f)
	if !found {
		return nil
	}
	title := diag.Say("payload.fix-type", "field", f.Field, "type", to)
	return []diag.Fix{{Title: title, Intents: []diag.Intent{fix.Replace(place.Type, fix.Type(to.WithNotNull(f.Type.NotNull)))}}}
}

// compute proposes to store a column under another name or type, and to compute the one that the queries know from it.
func (r *Report) compute(f Finding, stored string, storedType, value fix.Code) []diag.Fix {
	place, found := r.column(f)
	if !found {
		return nil
	}
	intent := fix.ComputeColumn{Name: place.Name, Type: place.Type, Stored: stored, StoredType: storedType, Value: value}
	computed := f.Field
	if stored == f.Field {
		computed = r.freeName(f.Field + "_" + map[bool]string{true: "date", false: "ltz"}[f.Type.Root == types.Date])
		intent.Renamed = computed
	}
	title := diag.Say("payload.fix-compute", "stored", stored, "type", fix.Like(place.Type, storedType), "field", computed)
	return []diag.Fix{{Title: title, Intents: []diag.Intent{intent}}}
}

func (r *Report) freeName(name string) string {
	return diag.FreeName(name, func(name string) bool { return slices.Contains(r.table.Taken, name) })
}

// otherDelimiter returns the character that would cut the current line into the table's columns, if the option's does not.
func (r *Report) otherDelimiter() string {
	gaps := len(r.table.Columns) - 1
	for _, other := range []string{",", ";", "\t", "|"} {
		if gaps > 0 && strings.Count(r.message, other) == gaps && other != r.use.character(fieldDelimiter) &&
			strings.Count(r.message, r.use.character(fieldDelimiter)) != gaps {
			return strings.ReplaceAll(other, "\t", `\t`)
		}
	}
	return ""
}

// explainLayout explains a message that is not cut up as the format needs.
func (r *Report) explainLayout(f Finding, say sayer) []diag.Fix {
	text, columns := strings.TrimSpace(r.message), types.Names(r.table.Columns)
	switch csv := r.use.IsCSV(); {
	case f.Trouble == HeaderRow:
		say("payload.header")
	case f.Trouble == TextAfter:
		say("payload.text-after")
	case f.Trouble == WrongSize:
		say("payload.raw-size", "size", rawWidths[f.Type.Root])
	case csv && text == "":
		say("payload.blank-line")
		return []diag.Fix{r.use.setOption(allowComments, "true")}
	case csv && text[0] == '#' && !r.use.flag(allowComments):
		say("payload.comment")
		return []diag.Fix{r.use.setOption(allowComments, "true")}
	case f.Trouble == TooFewCells:
		say("payload.few-cells", "columns", columns)
	case f.Trouble == TooManyCells:
		say("payload.many-cells", "columns", columns)
	case csv:
		say("payload.quotes", "quote", r.use.text(quoteCharacter))
	case r.use.InFiles && f.Trouble == Malformed && text != "" && strings.ContainsAny(text[len(text)-1:], "{[,"):
		say("payload.several-lines")
	case f.Trouble == Malformed && json.Valid([]byte(text)):
		say("payload.lost-place")
	case f.Trouble == Malformed:
		say("payload.not-json", "text", excerpt(text))
	case strings.HasPrefix(text, "[") && !r.use.Release.Has(release.JSONArraysOfRecords):
		say("payload.array")
	case text == "null" && r.use.envelope != nil:
		say("payload.tombstone")
	case !json.Valid([]byte(text)) && text != "":
		say("payload.not-json", "text", excerpt(text))
	default:
		say("payload.not-object", "text", excerpt(text))
	}
	return nil
}
