package sample_test

import (
	"strings"
	"testing"

	"tableplay/core/api"
	"tableplay/core/internal/data/typeinfo"
	"tableplay/core/internal/sample"
)

// reading is some data, and what must come of it.
type reading struct {
	name, data string
	options    api.ReadOptions
	// ends is the end of the elements, stops a part of the error, and says a part of the stream's summary or warnings.
	ends, stops, says string
	// quiet asks for no warning.
	quiet bool
}

func checkReadings(t *testing.T, spec sample.Spec, readings ...reading) {
	t.Helper()
	for _, c := range readings {
		j := jobWith(api.StreamInput{Text: c.data, Read: c.options})
		got := read(j, spec)
		account := j.Streams[0].Reading
		said := account.Summary
		for _, problem := range account.Problems {
			said += " " + problem.Message
		}
		if spec.Aliases == nil {
			readBothWays(t, c.data, spec.Type, c.options)
		}
		if !strings.HasSuffix(got, c.ends) || !strings.Contains(got, c.stops) || c.stops == "" && strings.Contains(got, "The data for") ||
			!strings.Contains(said, c.says) || c.quiet && len(account.Problems) > 0 {
			t.Errorf("%s: got %s\nand %s", c.name, got[max(0, len(got)-300):], said)
		}
	}
}

// tuple returns the spec of a tuple that the program names with a field list.
func tuple(names string, fields ...*typeinfo.Type) sample.Spec {
	spec := sample.Spec{Type: typeinfo.TupleOf(fields...), Aliases: map[string][]string{}}
	for i, name := range strings.Fields(names) {
		spec.Aliases[spec.Type.Fields[i].Name] = []string{name}
	}
	return spec
}

func table(names string, fields ...*typeinfo.Type) sample.Spec {
	return sample.Spec{Type: typeinfo.RowOf(strings.Fields(names), fields...)}
}

// late returns more lines than the head of the data holds.
func late(line string) string { return strings.Repeat(line+"\n", 70_000/len(line)) }

func TestHeaders(t *testing.T) {
	text, number := typeinfo.String, typeinfo.Integer
	checkReadings(t, tuple("player points", text, number),
		reading{name: "a bad first record", data: "alice,three\nbob,3", stops: "field `points`: `three` is not a value of the type `Integer`"},
		reading{name: "said to be a header", data: "who,score\nbob,3", options: api.ReadOptions{Header: "yes"}, ends: `["bob" 3]`},
		reading{name: "the program's names", data: "Points,Player\n3,bob", ends: `["bob" 3]`, quiet: true},
		reading{name: "a null first field", data: ",1\n,2", ends: `["" 1] ["" 2]`},
		reading{name: "a long first record", data: "player,points\n" + strings.Repeat("x", 70_000) + ",1\nbob,2", ends: `x" 1] ["bob" 2]`},
		reading{name: "a long title", data: strings.Repeat("x", 70_000) + "\nplayer,points\nbob,2\nal,3", ends: `["bob" 2] ["al" 3]`},
		reading{name: "a value in a margin", data: ",player,points\n" + late(",bob,1") + "x,bob,2", stops: "`x` stands in column 1"},
		reading{name: "a changelog", data: "op,player,points\n+I,bob,1\n-D,bob,1", stops: "only a stream of `Row`"},
		reading{name: "a record like a comment", data: "# 1,5\nbob,3", ends: `["bob" 3]`, says: "passed over as a comment"},
		reading{name: "quotes within a value", data: `"Big" Joe,1`, ends: `["\"Big\" Joe" 1]`},
	)
	checkReadings(t, tuple("", text, number), reading{name: "no names", data: "word,count\na,1", ends: `["a" 1]`, says: "taken for a header"})
	checkReadings(t, tuple("", text, typeinfo.Boolean), reading{name: "a word as a value", data: "a,yes\nb,true", ends: `["a" 1] ["b" 1]`})
	checkReadings(t, tuple("customer item", text, text),
		reading{name: "all text, named", data: "customer,item\nal,tea", ends: `["al" "tea"]`, says: "Line 1 is the header", quiet: true},
		reading{name: "all text, unnamed", data: "who,what\nal,tea", ends: `["who" "what"] ["al" "tea"]`, says: "It could be a header"},
		reading{name: "joined files", data: "customer,item\na,b\ncustomer,item\nc,d\n\uFEFFcustomer,item\ne,f\n", ends: `["a" "b"] ["c" "d"] ["e" "f"]`},
	)
	checkReadings(t, table("qty op", number, text),
		reading{name: "the closer name", data: "QTY,qty,op\n1,2,x", ends: `[2 "x"]`, says: "No field takes `QTY`"},
		reading{name: "a field named op", data: "_op,qty,op\n'-D,2,'=x", ends: `-D[2 "=x"]`},
	)
	checkReadings(t, table("id price", number, typeinfo.RowOf([]string{"code"}, text)),
		reading{name: "JSON in a cell", data: "price,id\n\"{\"\"code\"\":\"\"EUR\"\"}\",1\n,2", ends: `[1 ["EUR"]] [2 null]`, quiet: true},
		reading{name: "JSON in a cell, no header", data: `1,{"code":"EUR"}`, ends: `[1 ["EUR"]]`},
		reading{name: "a part in a cell", data: "id,code\n1,EUR", ends: `[1 ["EUR"]]`},
	)
}

func TestKeys(t *testing.T) {
	text, number := typeinfo.String, typeinfo.Integer
	const reordered = `{"name":"tea","qty":1,"price":100}` + "\n" + `{"name":"tea","price":100,"qty":2}`
	checkReadings(t, tuple("name qty price", text, number, number),
		reading{name: "reordered", data: reordered, ends: `["tea" 1 100] ["tea" 2 100]`, quiet: true},
		reading{
			name: "uneven", data: `{"name":"rice"} {"name":"tea","qty":2,"price":100,"note":"x"}`,
			ends: `["rice" null null] ["tea" 2 100]`, says: "No field takes `note`",
		},
	)
	checkReadings(t, tuple("", text, number, number),
		reading{name: "by position, once", data: reordered, ends: `["tea" 2 100]`, says: "the values went to"},
		reading{name: "by position, a new key", data: late(reordered) + `{"name":"tea","n":1,"price":2}`, stops: "The key `n` is new"},
	)
	checkReadings(t, table("id name", number, text),
		reading{name: "a lone record", data: `{"id":1,"name":"order","items":[{"id":7,"name":"x"}]}`, ends: `[1 "order"]`, says: "`items`"},
		reading{name: "a wrapper", data: `{"links":[{"a":1}],"name":"dump","rows":[{"id":7,"name":"x"}]}`, ends: `[7 "x"]`, says: "left out"},
		reading{name: "a cut wrapper", data: `{"rows":[{"id":7}], "n":`, stops: "The JSON ends too early"},
		reading{name: "a nested namesake", data: `{"id":1,"name":"a"} {"id":2,"shop":{"name":"y"}}`, ends: `[2 null]`},
		reading{name: "two nested namesakes", data: `{"id":2,"shop":{"name":"y"},"user":{"name":"z"}}`, ends: `[2 null]`},
		reading{name: "one nested key", data: `{"id":2,"shop":{"name":"y"}}`, ends: `[2 "y"]`, says: "`shop.name`"},
		reading{name: "a late rival", data: late(`{"id":2,"shop":{"name":"y"}}`) + `{"name":"a"}`, stops: "Both `name` and `shop.name`"},
		reading{name: "two spellings at once", data: `{"ID":1,"id":2} {"ID":3}`, ends: `[2 null] [null null]`},
		reading{name: "a late key", data: late(`{"id":1}`) + `{"id":2,"name":"a","note":1}`, ends: `[2 "a"]`, says: "No field takes `note`"},
		reading{name: "a key twice", data: `{"id":1,"id":2}`, stops: "comes twice"},
		reading{name: "a changelog", data: `{"op":"+I","id":1,"name":"a"} {"op":"-D","id":1,"name":"a"}`, ends: `[1 "a"] -D[1 "a"]`, quiet: true},
		reading{name: "a long first record", data: `{"name":"` + strings.Repeat("x", 70_000) + `","id":1} {"id":2}`, ends: `x"] [2 null]`, quiet: true},
		reading{name: "a long wrapper", data: `{"data":[` + late(`{"id":1},`) + `{"id":2}],"n":1}`, ends: `[1 null] [2 null]`},
	)
}

func TestTimesAndMarks(t *testing.T) {
	checkReadings(t, table("d", typeinfo.LocalDateTime),
		reading{name: "short years", data: "24/01/31\n24/02/15", stops: "`dateOrder` to one of `dmy`, `ymd`"},
		reading{name: "short years with dots", data: "24.01.31", stops: "`dateOrder`"},
		reading{name: "year first", data: "24/01/31", options: api.ReadOptions{DateOrder: "ymd"}, ends: "[@1706659200000]"},
		reading{name: "settled by another", data: "01/02/70\n31/01/70", ends: "[@2678400000] [@2592000000]"},
		reading{name: "minutes", data: "202401310915", stops: "could be a date without separators"},
		reading{name: "hours", data: "202401310915\n2024013109", options: api.ReadOptions{Epoch: "none"}, ends: "[@1706692500000] [@1706691600000]"},
		reading{name: "among epochs", data: "1706692500\n2024013109", ends: "[@2024013109000]"},
		reading{name: "among small epochs", data: "1000\n20240131", ends: "[@1000] [@20240131]"},
		reading{name: "a mistyped date", data: "20240131\n20241301", stops: "`20241301` is not a value"},
		reading{name: "two units", data: "1706692500000\n50000000000", stops: "different units"},
		reading{name: "a late unit", data: late("99999999") + "100000000", stops: "different units"},
	)
	checkReadings(t, table("n x", typeinfo.Integer, typeinfo.Double),
		reading{name: "a late comma", data: late("1;2") + "1;1,234", stops: "option `decimal`"},
		reading{name: "a late point", data: late("1;2") + "1.000;2", stops: "option `decimal`"},
	)
}

func TestInferenceLosesNothing(t *testing.T) {
	checkReadings(t, sample.Spec{},
		reading{name: "codes", data: "a,b,c\n+49151,1.10,12E3\n+1555,1.9,45E1", ends: `["+49151" "1.10" "12E3"] ["+1555" "1.9" "45E1"]`},
		reading{name: "prices", data: "a,b\n2.50,1.5e-3\n3,2E+2\n4.25,1", ends: `[2.5 0.0015] [3 200] [4.25 1]`, quiet: true},
		reading{name: "lists", data: "tags,price\n\"1,2\",1.250\n\"3,4\",2.500", ends: `["1,2" 1.25] ["3,4" 2.5]`, says: "stays text"},
		reading{name: "lists with bars", data: "tags|price\n1,2|1.250", stops: "option `decimal`"},
		reading{name: "German", data: "n;x\n1.200;2,5", ends: `[1200 2.5]`, says: "has a meaning with either"},
		reading{name: "many digits", data: "a,b\n0.12345678901234567,9007199254740993\n1,0.5", ends: `[0.12345678901234567 9007199254740993] [1 0.5]`},
		reading{name: "groups", data: "n;ip;phone\n1,5;192.168.100.200;555 123 456", ends: `[1.5 "192.168.100.200" "555 123 456"]`},
		reading{name: "no dates", data: "n,a,b,c\n1,10.11.12,2024-02-30,09:15:00.5", ends: `[1 "10.11.12" "2024-02-30" "09:15:00.5"]`},
		reading{name: "a late zero", data: "zip\n" + late("94105") + "02134", ends: `["94105"] ["02134"]`, says: "since `02134`"},
		reading{name: "two rows of header", data: "Who,,Values\nid,name,n\n1,al,2", ends: `[1 "al" 2]`, says: "Line 2 is the header"},
		reading{name: "a late fraction", data: "x\n" + late("1") + "2.5", ends: `[1] [2.5]`},
		reading{name: "a late order", data: "d\n" + late("01/02/1970") + "31/01/1970", ends: `[31] [30]`},
		reading{name: "a late key", data: late(`{"a":1}`) + `{"a":"x","b":{"c":2}}`, ends: `["1" null] ["x" [2]]`, quiet: true},
		reading{name: "keys that differ in case", data: `{"id":1,"ID":2} {"ID":3}`, ends: `[1 2] [null 3]`},
		reading{name: "a lone record", data: `{"id":1,"items":[{"n":7}]}`, ends: `[1 [[7]]]`},
		reading{name: "a changelog", data: `{"op":"+I","a":1} {"op":"-D","a":1}`, ends: `[1] -D[1]`},
		reading{name: "a long first record", data: "a,n\n" + strings.Repeat("x", 70_000) + ",1", ends: `x" 1]`},
	)
}
