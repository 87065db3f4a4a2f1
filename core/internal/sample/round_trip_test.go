package sample_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"tableplay/core/api"
	"tableplay/core/internal/data/typeinfo"
	"tableplay/core/internal/sample"
	"tableplay/internal/charset"
)

func pick[T any](random *rand.Rand, choices ...T) T { return choices[random.IntN(len(choices))] }

// randomTable holds values as Go has them: nil, string, int, float64, bool or time.Time.
type randomTable struct {
	names []string
	types []*typeinfo.Type
	rows  [][]any
}

var awkwardTexts = []string{
	"tea", "Größe", "北京", "", " padded ", "a,b", "a;b", "a|b", "a\tb", `say "hi"`, "two\nlines", "null", "NA", "-", "--", "007", "+49151",
	"1.10", "12E3", "1,2", "=1+1", "'=1", "true", "2024-01-31", "# 1", "{x}", "[1]", "Total", `\N`,
}

func newRandomTable(random *rand.Rand) randomTable {
	var table randomTable
	names := []string{"userName", "qty", "unitPrice", "at", "city", "ok"}
	for _, position := range random.Perm(len(names))[:2+random.IntN(4)] {
		table.names = append(table.names, names[position])
		table.types = append(table.types, pick(random, typeinfo.String, typeinfo.Long, typeinfo.Double, typeinfo.Boolean, typeinfo.LocalDateTime))
	}
	for range 1 + random.IntN(6) {
		row := make([]any, len(table.types))
		// One value is never null, since a line of empty cells is a blank one.
		sure := random.IntN(len(row))
		for i, t := range table.types {
			if i == sure || random.IntN(6) > 0 {
				row[i] = randomValue(random, t)
			}
		}
		table.rows = append(table.rows, row)
	}
	return table
}

func randomValue(random *rand.Rand, t *typeinfo.Type) any {
	whole := random.IntN(pick(random, 10, 10_000, 1_000_000_000)) * pick(random, 1, 1, -1)
	switch t {
	case typeinfo.String:
		return pick(random, awkwardTexts...)
	case typeinfo.Long:
		return whole
	case typeinfo.Double:
		return float64(whole) / pick(random, 1.0, 100, 1000)
	case typeinfo.Boolean:
		return whole%2 == 0
	}
	return time.Date(2001+random.IntN(30), 1, 1+random.IntN(365), random.IntN(24), random.IntN(60), 0, 0, time.UTC)
}

// String returns the rows as read prints them.
func (t randomTable) String() string {
	rows := make([]string, len(t.rows))
	for i, row := range t.rows {
		values := make([]string, len(row))
		for k, v := range row {
			switch v := v.(type) {
			case nil:
				values[k] = "null"
			case string:
				values[k] = strconv.Quote(v)
			case bool:
				values[k] = map[bool]string{false: "0", true: "1"}[v]
			case time.Time:
				values[k] = fmt.Sprint("@", v.UnixMilli())
			default:
				values[k] = fmt.Sprint(v)
			}
		}
		rows[i] = "[" + strings.Join(values, " ") + "]"
	}
	return strings.Join(rows, " ")
}

// spelling is one way to write values down.
type spelling struct {
	decimal, thousands, timeLayout string
	spellName                      func(string) string
}

func newSpelling(random *rand.Rand) spelling {
	marks := pick(random, [2]string{".", ""}, [2]string{".", ","}, [2]string{",", ""}, [2]string{",", "."}, [2]string{",", " "})
	layout := pick(random, time.DateTime, time.RFC3339, "2006/1/2 15:04", "02.01.2006 15:04", "02/01/2006 15:04", "1/2/06 3:04 PM", "06/01/02 15:04",
		"02/01/06 15:04", "2-Jan-2006 15:04", "2006年1月2日 15:04", "20060102150405", "200601021504", "seconds", "milliseconds")
	snake := strings.NewReplacer("N", "_n", "P", "_p").Replace
	return spelling{marks[0], marks[1], layout, pick(random, strings.Clone, strings.ToUpper, snake)}
}

func (s spelling) text(v any) string {
	switch v := v.(type) {
	case int:
		return s.number(strconv.Itoa(v))
	case float64:
		// Three decimals and no more would be ambiguous by themselves; there the reader takes the clean file's meaning.
		return s.number(strconv.FormatFloat(v, 'f', 4, 64))
	case time.Time:
		epochs := map[string]int64{"seconds": v.Unix(), "milliseconds": v.UnixMilli()}
		if n, isEpoch := epochs[s.timeLayout]; isEpoch {
			return fmt.Sprint(n)
		}
		return v.Format(s.timeLayout)
	}
	return fmt.Sprint(v)
}

func (s spelling) number(plain string) string {
	whole, fraction, hasFraction := strings.Cut(plain, ".")
	for at := len(whole) - 3; at > 0 && whole[at-1] != '-'; at -= 3 {
		whole = whole[:at] + s.thousands + whole[at:]
	}
	if hasFraction {
		return whole + s.decimal + fraction
	}
	return whole
}

func (t randomTable) asCSV(random *rand.Rand, s spelling) string {
	delimiter, end, quoteAll := pick(random, ",", ";", "\t", "|"), pick(random, "\n", "\r\n"), random.IntN(4) == 0
	columns, named := random.Perm(len(t.names)), random.IntN(4) > 0
	var lines []string
	for r := -1; r < len(t.rows); r++ {
		cells := make([]string, len(columns))
		for i, column := range columns {
			if !named {
				column = i
			}
			var v any = s.spellName(t.names[column])
			if r >= 0 {
				v = t.rows[r][column]
			}
			cells[i] = s.text(v)
			switch text, isText := v.(string); {
			case v == nil && t.types[column] == typeinfo.String:
				cells[i] = "NULL"
			case v == nil:
				cells[i] = ""
			case quoteAll, strings.Contains(cells[i], delimiter), isText && r >= 0 && text != "tea" && text != "北京":
				cells[i] = `"` + strings.ReplaceAll(cells[i], `"`, `""`) + `"`
			}
		}
		if r >= 0 || named {
			lines = append(lines, strings.Join(cells, delimiter))
		}
	}
	return strings.Join(lines, end) + pick(random, "", end, end+end)
}

func (t randomTable) asJSON(random *rand.Rand, s spelling) string {
	var records []string
	for _, row := range t.rows {
		var members []string
		for _, column := range random.Perm(len(row)) {
			v := row[column]
			if _, isTime := v.(time.Time); isTime {
				v = s.text(v)
			}
			if written, _ := json.Marshal(v); v != nil || random.IntN(2) == 0 {
				members = append(members, strconv.Quote(s.spellName(t.names[column]))+": "+string(written))
			}
		}
		records = append(records, "{"+strings.Join(members, ", ")+"}")
	}
	array := "[" + strings.Join(records, ",\n") + "]"
	return pick(random, strings.Join(records, "\n"), array, `{"count": 1, "data": `+array+"}")
}

func TestAnyTableInAnySpellingComesBackOrStops(t *testing.T) {
	const tables = 2000
	random, stopped := rand.New(rand.NewPCG(1, 2)), 0
	for range tables {
		table := newRandomTable(random)
		text := pick(random, table.asCSV, table.asCSV, table.asJSON)(random, newSpelling(random))
		label := pick(random, "", "", "utf-16le", "gb18030")
		encoding, _ := charset.Of(nil, label)
		data, err := encoding.Encode(pick(random, "", charset.Mark) + text)
		if err != nil {
			t.Fatal(err)
		}
		input := api.StreamInput{Open: opener(data), Read: api.ReadOptions{Encoding: label}}
		switch got := read(jobWith(input), sample.Spec{Type: typeinfo.RowOf(table.names, table.types...)}); {
		case strings.Contains(got, "The data for `s`"):
			stopped++
		case got != table.String():
			t.Fatalf("%s\n got %s\nwant %s", text, got, table)
		}
	}
	if stopped > tables/5 {
		t.Errorf("%d of %d tables were refused", stopped, tables)
	}
}

// Distinct texts must stay distinct, and a value that is read as a number or a time must be that number or time.
func TestInferredColumnsKeepTheirValues(t *testing.T) {
	meanings := map[string]string{
		"7": "7", "-12": "-12", "2.5": "2.5", "1.1": "1.1", "1.25": "1.25", "9007199254740993": "9007199254740993", "true": "1",
		"1970-01-02": "1", "007": "", "-07": "", "+7": "", "1.10": "1.1", "7E2": "", "99999999999999999999": "99999999999999999999",
		"0.1234567890123456789": "", "1,2": "", "tea": "", "1.2.3": "", "10-11-12": "",
	}
	texts := slices.Sorted(maps.Keys(meanings))
	random := rand.New(rand.NewPCG(3, 4))
	for range 1000 {
		a, b := pick(random, texts...), pick(random, texts...)
		got := read(jobWith(api.StreamInput{Text: fmt.Sprintf("n,v\n1,%q\n2,%q\n", a, b)}), sample.Spec{})
		asText, asValues := fmt.Sprintf("[1 %q] [2 %q]", a, b), fmt.Sprintf("[1 %s] [2 %s]", meanings[a], meanings[b])
		asDecimals := fmt.Sprintf("[1 %s] [2 %s]", a, b)
		if got != asText && got != asDecimals && (got != asValues || a != b && meanings[a] == meanings[b]) {
			t.Fatalf("%s and %s became %s", a, b, got)
		}
	}
}

func TestChangelogFilesAreReadBack(t *testing.T) {
	schema := []api.Column{{Name: "op", Type: "STRING"}, {Name: "x", Type: "DOUBLE"}}
	for _, format := range []string{"csv", "jsonl"} {
		for _, text := range awkwardTexts {
			var file strings.Builder
			w := sample.NewWriter(&file, format, schema, true)
			if err := errors.Join(w.Write("+I", []*string{&text, new("-Infinity")}), w.Write("-D", []*string{new("a"), nil}), w.Flush()); err != nil {
				t.Fatal(err)
			}
			got := readBothWays(t, charset.Mark+file.String(), table("op x", typeinfo.String, typeinfo.Double).Type, api.ReadOptions{})
			if want := fmt.Sprintf(`[%q -Inf] -D["a" null]`, text); got != want {
				t.Errorf("%s: got %s, want %s", format, got, want)
			}
		}
	}
}
