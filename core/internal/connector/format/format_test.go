package format

import (
	"strings"
	"testing"

	"github.com/cockroachdb/apd/v3"

	"tableplay/core/api"
	"tableplay/core/internal/data/value"
	"tableplay/core/internal/diag/limit"
	"tableplay/core/release"
	"tableplay/core/types"
	"tableplay/grammar/source"
)

// inFiles returns the use of a format by the filesystem connector. The options alternate between keys and values.
func inFiles(name string, r release.Release, options ...string) Use {
	return Named(name).Configure(r, "format", true, func(key string) (string, source.Range, bool) {
		for i := 0; i < len(options); i += 2 {
			if key == name+"."+options[i] {
				return options[i+1], source.Range{}, true
			}
		}
		return "", source.Range{}, false
	})
}

func columnsOf(of ...*types.Type) (columns []types.Field) {
	for i, t := range of {
		columns = append(columns, types.Field{Name: string(rune('a' + i)), Type: t})
	}
	return columns
}

func TestWhatIsWrittenIsReadBack(t *testing.T) {
	columns := columnsOf(types.String(), types.Of(types.BigInt), types.DecimalOf(6, 2), types.Sized(types.TimestampLTZ, 6), types.Bytes(), types.ArrayOf(types.Of(types.Date)))
	row := value.Row{
		value.String("say \"é\",\nthen \\"), value.Int(-7), value.Decimal(apd.New(10000, -2)), value.Timestamp(-1, 5000), value.String("\x00\xff"),
		value.List(value.Row{value.Int(1), value.Int(19753)}),
	}
	for _, name := range Names(release.Default) {
		use, kind, wantKind, width := inFiles(name, release.Default), value.Insert, value.Insert, len(row)
		if use.EncodesChanges() {
			kind, wantKind = value.UpdateBefore, value.Delete
		}
		written, held := row, columns
		if name == "raw" {
			written, held, width = row[1:2], columns[1:2], 1
		}
		messages, failure := use.Write(held, []Change{{kind, written}})
		changes, notes, refusal := use.ReadBack(Table{Columns: held}, Reading{}, messages)
		if failure != nil || refusal != nil || len(notes) > 0 || len(changes) != 1 || changes[0].Kind != wantKind || !value.EqualRows(changes[0].Row[:width], written) {
			t.Errorf("%s wrote %q, and read %v: %v, %v", name, messages, changes, failure, refusal)
		}
	}
}

func TestCSVLosesNull(t *testing.T) {
	nulls := []Change{{value.Insert, value.Row{value.Null, value.Null}}}
	readBack := func(use Use, columns []types.Field) ([]Change, string) {
		messages, _ := use.Write(columns, nulls)
		changes, _, failure := use.ReadBack(Table{Name: "t", Columns: columns}, Reading{}, messages)
		if failure != nil {
			return nil, failure.Error()
		}
		return changes, ""
	}
	plain, mixed := inFiles("csv", release.Default), columnsOf(types.String(), types.Of(types.Integer))
	if changes, _ := readBack(plain, columnsOf(types.String(), types.String())); len(changes) != 1 || changes[0].Row[0].IsNull() {
		t.Errorf("NULL text comes back as %v", changes)
	}
	if _, failure := readBack(plain, mixed); failure != `java.lang.NumberFormatException: For input string: ""` {
		t.Errorf("a NULL number gives %q", failure)
	}
	if changes, _ := readBack(inFiles("csv", release.Default, nullLiteral, `\N`), mixed); len(changes) != 1 || !value.EqualRows(changes[0].Row, nulls[0].Row) {
		t.Errorf("with a null literal it comes back as %v", changes)
	}
}

// fuzz reads any text as a file, with every finding explained. Settings is a set of bits that turn options on.
func fuzz(t *testing.T, name string, columns []types.Field, settings uint8, text string) {
	var options []string
	for bit, option := range [][]string{
		{ignoreErrors, "true"}, {timestampStandard, isoStandard}, {streamingParser, "false"}, {schemaInclude, "true", tableInclude, "t.*"},
		{allowComments, "true", failOnMissing, "true"}, {escapeCharacter, `\`, nullLiteral, ""}, {fieldDelimiter, "§"},
	} {
		if settings>>bit&1 == 1 {
			options = append(options, option...)
		}
	}
	use := inFiles(name, []release.Release{release.V2_2, release.V1_20}[settings>>7], options...)
	reading := Reading{Metadata: use.Metadata, Budget: limit.NewBudget(1e6)}
	changes, notes, failure := use.ReadBack(Table{Name: "t", Columns: columns}, reading, []string{text})
	for _, change := range changes {
		if len(change.Row) != len(columns)+len(use.Metadata) {
			t.Errorf("a row has %d values", len(change.Row))
		}
	}
	if failure != nil {
		notes = append(notes, &failure.Note)
	}
	for _, note := range notes {
		if said := note.Text.In(api.English); strings.Contains(said, "payload.") && !strings.Contains(text, "payload") || strings.HasSuffix(said, " ") {
			t.Errorf("a finding has no words: %q", said)
		}
	}
}

var flatColumns = columnsOf(
	types.Of(types.Integer), types.String(), types.DecimalOf(6, 2), types.Sized(types.Timestamp, 3), types.Of(types.Date), types.Bytes(),
	types.ArrayOf(types.Of(types.Double)), types.RowOf(columnsOf(types.Of(types.Boolean), types.Of(types.Time))...))

func FuzzJSONFormats(f *testing.F) {
	const row = `{"a":1,"b":{"x":["\u00e9",1e2]},"c":"1.5","d":"2024-01-31 09:15:30.1","e":"2024-01-31","f":"AQ==","g":[1,null],"h":{"a":true},"i":{"k":[{"a":1}]}}`
	formats := []string{"json", "debezium-json", "canal-json", "maxwell-json", "ogg-json"}
	for i, message := range []string{
		"[" + row + "]", `{"before":` + row + `,"after":` + row + `,"op":"u","source":{"ts_ms":1}}`, `{"data":[` + row + `],"old":[{"a":2}],"type":"UPDATE","table":"t"}`,
		`{"data":` + row + `,"old":{"a":null},"type":"update"}`, `{"before":` + row + `,"op_type":"D","op_ts":"2024-01-31 09:15:30"}`,
	} {
		f.Add(uint8(i), uint8(0), message)
		f.Add(uint8(i), uint8(0x81), message[:len(message)/2])
	}
	nested := types.MapOf(types.String(), types.ArrayOf(types.RowOf(columnsOf(types.Of(types.TinyInt))...)))
	columns := append(flatColumns[:len(flatColumns):len(flatColumns)], types.Field{Name: "i", Type: nested})
	f.Fuzz(func(t *testing.T, format, settings uint8, text string) {
		fuzz(t, formats[int(format)%len(formats)], columns, settings, text)
	})
}

func FuzzCSVFormat(f *testing.F) {
	f.Add(uint8(0), "1,\"a \"\"b\"\"\n\" ,1.5,2024-01-31 09:15:30,2024-1-31,AQ==,1;2,true;09:15\r\n")
	f.Add(uint8(0x31), "# note\n\na,b,c\n\\n,\"")
	f.Fuzz(func(t *testing.T, settings uint8, text string) { fuzz(t, "csv", flatColumns, settings, text) })
}
