package sample_test

import (
	"bytes"
	"fmt"
	"io"
	"strings"
	"testing"
	"unicode/utf16"

	"tableplay/core/api"
	"tableplay/core/internal/data/typeinfo"
	"tableplay/core/internal/data/value"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/job"
	"tableplay/core/internal/plan/logical"
	"tableplay/core/internal/sample"
	"tableplay/grammar/jvm"
	"tableplay/grammar/source"
)

var order = typeinfo.RowOf([]string{"userName", "qty", "price", "at"}, typeinfo.String, typeinfo.Integer, typeinfo.Double, typeinfo.LocalDateTime)

// orders is what every spelling in TestSpellings means.
const orders = `["Zoë" 1200 2.5 @1706692500000] ["ben" -3 1000.25 @1709251140000]`

func text(v value.Value) string {
	switch v.Kind() {
	case value.NullKind:
		return "null"
	case value.StringKind:
		return fmt.Sprintf("%q", v.Str())
	case value.FloatKind:
		return fmt.Sprint(v.Float())
	case value.DecimalKind:
		return v.Decimal().String()
	case value.TimestampKind:
		return fmt.Sprint("@", v.Int())
	case value.ListKind:
		items := make([]string, len(v.List()))
		for i, item := range v.List() {
			items[i] = text(item)
		}
		return "[" + strings.Join(items, " ") + "]"
	default:
		return fmt.Sprint(v.Int())
	}
}

// read returns the elements of a stream, and after them the error that ended it, if any.
func read(j *job.Job, spec sample.Spec) string {
	spec.Name = "s"
	var elements []string
	stream, err := sample.Bind(j, spec)
	var reader logical.Reader
	if err == nil {
		reader, err = stream.Op.(*logical.Source).Open()
	}
	for more := err == nil; more; {
		var element logical.Element
		if more, err = reader.Next(&element); more {
			elements = append(elements, strings.TrimPrefix(element.Kind.String(), "+I")+text(element.Value))
		}
	}
	if err != nil {
		if verdict := diag.AsFailure(err).Verdict; verdict != diag.BadInput && verdict != diag.PastLimit {
			panic(err)
		}
		elements = append(elements, err.Error())
	}
	return strings.Join(elements, " ")
}

func jobWith(input api.StreamInput) *job.Job {
	input.Name = "s"
	return job.New(&api.Request{Streams: []api.StreamInput{input}, Detail: true})
}

func opener(data string) func() (io.ReadCloser, error) {
	return func() (io.ReadCloser, error) { return io.NopCloser(strings.NewReader(data)), nil }
}

// readBothWays reads data as the page passes it, and as the command line does.
func readBothWays(t testing.TB, data string, of *typeinfo.Type, options api.ReadOptions) string {
	t.Helper()
	inMemory := read(jobWith(api.StreamInput{Text: data, Read: options}), sample.Spec{Type: of})
	if streamed := read(jobWith(api.StreamInput{Open: opener(data), Read: options}), sample.Spec{Type: of}); streamed != inMemory {
		t.Errorf("in memory: %.300s\nstreamed:  %.300s", inMemory, streamed)
	}
	return inMemory
}

func inUTF16(s string) string {
	var encoded []byte
	for _, unit := range utf16.Encode([]rune(s)) {
		encoded = append(encoded, byte(unit), byte(unit>>8))
	}
	return string(encoded)
}

func TestSpellings(t *testing.T) {
	const header, body = "userName,qty,price,at\n", "Zoë,1200,2.5,2024-01-31 09:15:00\nben,-3,1000.25,2024-02-29T23:59\n"
	const first, second = `{"userName": "Zo\u00eb", "qty": 1200, "price": 2.5, "at": 1706692500}`,
		`{"at": "2024-02-29T23:59:00Z", "price": 1000.25, "QTY": "-3", "user_name": "ben"}`
	dated := func(a, b string) string { return "Zoë,1200,2.5," + a + "\nben,-3,1000.25," + b }
	for name, data := range map[string]string{
		"clean":               header + body,
		"no header":           body,
		"tabs":                strings.ReplaceAll(header+body, ",", "\t"),
		"padding":             strings.ReplaceAll(header+body, ",", " , "),
		"CRLF and a BOM":      "\uFEFF" + strings.ReplaceAll(header+body, "\n", "\r\n"),
		"CR alone":            strings.ReplaceAll(header+body, "\n", "\r"),
		"UTF-16":              inUTF16("\uFEFF" + header + body),
		"title and blanks":    "Orders, January\n\n,,,\n" + header + "\n" + body + ",,,\n\n",
		"padded title":        "Orders,,,\n" + header + body,
		"declared delimiter":  "sep=|\n" + strings.ReplaceAll(header+body, ",", "|"),
		"other names":         "who,how many,each,when\n" + body,
		"joined files":        header + strings.Replace(body, "\n", "\n"+header, 1),
		"trailing delimiters": strings.ReplaceAll(header+body, "\n", ",\n"),
		"reordered":           " AT ,Note,User Name,Price,Qty\n2024/1/31 9:15,\"a\n\"\"b\"\",\",Zoë,2.5,\"1,200\"\n2024/2/29 23:59,,\"ben\",1000.25,-3\n",
		"decimal commas":      "Zoë;1.200;2,5;31.01.2024 09:15\nben;−3;1.000,25;29.02.2024 23:59\n",
		"drawn table":         "| userName | qty | price | at |\n|---|--:|---|---|\n| " + strings.ReplaceAll(strings.ReplaceAll(body, ",", " | "), "\n", " |\n| "),
		"Markdown fence":      "```csv\n" + header + body + "```",
		"two header rows":     "Who,Values,Values,When\n" + header + body,
		"full-width digits":   strings.Replace(body, "2.5", "２．５", 1),
		"JSON with comments":  "```json\n// exported\n" + first + "\n# more\n" + second + "\n```",
		"epoch":               dated("1706692500", "1709251140"),
		"month first":         dated("1/31/2024 9:15 AM", "2/29/24 11:59 PM"),
		"day first":           dated("31/01/2024 09:15", "29-Feb-2024 23:59"),
		"Chinese and compact": dated("2024年1月31日 09:15", "20240229235900"),
		"offsets":             dated("2024-01-31T17:15:00+08:00", `"Thu, 29 Feb 2024 23:59:00 GMT"`),
		"JSON Lines":          first + "\r\n\n" + second,
		"JSON array":          "[\n " + first + ",\n " + second + "\n]\n",
		"JSON under a key":    `{"count": 2, "data": [` + first + "," + second + `], "next": null}`,
		"JSON arrays":         `["Zoë", 1200, 2.5, 1706692500000]` + "\n" + `["ben", -3, 1000.25, 1709251140000]`,
		"nested JSON": `{"user": {"name": "Zoë"}, "line": {"qty": 1200, "price": 2.5}, "at": 1706692500}` +
			`{"at": 1709251140, "line": {"price": 1000.25, "qty": -3}, "user_name": "ben"}`,
	} {
		if got := readBothWays(t, data, order, api.ReadOptions{}); got != orders {
			t.Errorf("%s: got %s", name, got)
		}
	}
}

func TestValuesAndFaults(t *testing.T) {
	pair := func(second *typeinfo.Type) *typeinfo.Type { return typeinfo.TupleOf(typeinfo.String, second) }
	primitive := pair(typeinfo.Integer)
	primitive.Fields[1].Primitive = true
	nested := typeinfo.RowOf([]string{"home", "tags"}, typeinfo.RowOf([]string{"city"}, typeinfo.String), typeinfo.ArrayOf(typeinfo.Long, false))
	for _, c := range []struct {
		data    string
		of      *typeinfo.Type
		options api.ReadOptions
		want    string
	}{
		{data: "a, 1\r\n\n b", of: typeinfo.String, options: api.ReadOptions{Format: "text"}, want: `"a, 1" "" " b"`},
		{data: "a, 1\r\n\n b", of: typeinfo.String, want: `"a, 1" " b"`},
		{data: "\xba\xbc\xd6\xdd,1\n", of: pair(typeinfo.Long), options: api.ReadOptions{Encoding: "GB2312"}, want: `["杭州" 1]`},
		{data: "a,1\nGr\xf6\xdfe,2\n", of: primitive, want: "line 2: It has bytes that are not UTF-8 text. Name its encoding with `--read s.encoding="},
		{data: strings.Repeat("a,1\n", 40_000) + "Gr\xf6\xdfe,2\n", of: primitive, want: "line 40001: It has bytes that are not UTF-8"},
		{data: "Gr\xf6\xdfe,2\n", of: primitive, options: api.ReadOptions{Encoding: "latin1"}, want: `["Größe" 2]`},
		{data: "\x82\xb7\x82\xb8,2\n", of: primitive, options: api.ReadOptions{Encoding: "sjis"}, want: `["すず" 2]`},
		{data: "caf\xe9,2\n", of: primitive, options: api.ReadOptions{Encoding: "gbk"}, want: "not GBK text"},
		{data: "caf\xe9,2\n", of: primitive, options: api.ReadOptions{Encoding: "klingon"}, want: "`klingon` is not a setting"},
		{data: inUTF16("\uFEFFé,2\n"), of: primitive, options: api.ReadOptions{Encoding: "gbk"}, want: `["é" 2]`},
		{data: inUTF16("a,2\n"), of: primitive, want: "UTF-16 without a byte order mark"},
		{data: "null,\n\"null\",NA\n,12.0", of: pair(typeinfo.Long), want: `[null null] ["null" null] ["" 12]`},
		{data: "a,2024-01-31", of: pair(typeinfo.Long), want: `["a" 1706659200000]`},
		{data: "a,1.50", of: pair(typeinfo.BigDecimal), want: `["a" 1.50]`},
		{data: "1,5\n2,25\n", of: typeinfo.Double, want: `1.5 2.25`},
		{data: "home.city,tags\nLima,\"[1, 2]\"", of: nested, want: `[["Lima"] [1 2]]`},
		{data: `{"home": {"city": "Lima"}, "tags": []}`, of: nested, want: `[["Lima"] []]`},
		{data: "op,k\n+I,a\n-D,a", of: typeinfo.RowOf([]string{"k"}, typeinfo.String), want: `["a"] -D["a"]`},
		{data: "a,1\nb,x\nc,3", of: pair(typeinfo.Long), want: "line 2, field `f1`: `x` is not a value of the type `Long`"},
		{data: "a,1\n\"b\nb\",2\nc,3000000000", of: primitive, want: "line 4, field `f1`: `3000000000` does not fit in the type `int`"},
		{data: "a,1\nb,", of: primitive, want: "line 2, field `f1`: It has no value"},
		{data: "a,1\nb,1.7E+12", of: pair(typeinfo.Long), want: "`1.7E+12` is not a value"},
		{data: "a,1\nb,2\nc,3,4", of: primitive, want: "line 3: The record has 3 fields"},
		{data: "a,1\nb,2\nc", of: primitive, want: "line 3: The record has 1 fields"},
		{data: "a,1\n\"b,2", of: primitive, want: "line 2: A quote opens here"},
		{data: "a,2023-02-29", of: pair(typeinfo.LocalDate), want: "`2023-02-29` is not a value"},
		{data: "a,01/02/2024", of: pair(typeinfo.LocalDate), want: "option `dateOrder`"},
		{data: "a,01/02/1970", of: pair(typeinfo.LocalDate), options: api.ReadOptions{DateOrder: "dmy"}, want: `["a" 31]`},
		{data: "a;1,234", of: pair(typeinfo.Double), want: "option `decimal`"},
		{data: "a;1,234", of: pair(typeinfo.Double), options: api.ReadOptions{Decimal: ","}, want: `["a" 1.234]`},
		{data: "a,5", of: pair(typeinfo.Instant), options: api.ReadOptions{Epoch: "seconds"}, want: `["a" @5000]`},
		{data: "{\"f0\": \"a\", \"f1\": 1}\n{\"f0\": b}", of: primitive, want: "line 2: This is not JSON: `b}`"},
		{data: `[{"home": {"city": "Lima"}, "tags": ["x"]}]`, of: nested, want: "line 1, field `tags`: `x` is not"},
		{data: `[{"f0": "a", "f1": 1}`, of: primitive, want: "The JSON ends too early"},
		{data: strings.Repeat("a,", 30_000), want: "more than 1000 columns"},
		{data: "PK\x03\x04\x00", of: primitive, want: "It is a workbook"},
		{data: "a,1", of: primitive, options: api.ReadOptions{Header: "maybe"}, want: "`maybe` is not a setting"},
	} {
		if got := readBothWays(t, c.data, c.of, c.options); !strings.Contains(got, c.want) {
			t.Errorf("%q:\n got %s\nwant %s", c.data, got, c.want)
		}
	}
}

// Links and drafts hold decoded text, beside the name of the encoding that its file had.
func TestTextIsNotDecodedAgain(t *testing.T) {
	stored := api.StreamInput{Text: "杭州", Read: api.ReadOptions{Encoding: "gbk"}}
	if got := read(jobWith(stored), sample.Spec{Type: typeinfo.String}); got != `"杭州"` {
		t.Errorf("got %s", got)
	}
}

func TestWideRecordsAreMatchedByName(t *testing.T) {
	var others strings.Builder
	for i := range 100 {
		fmt.Fprintf(&others, `"other%d": 0, `, i)
	}
	data := "{" + others.String() + `"QTY": 1, "qty": 2, "Price": 2.5, "user": {"name": "ben"}}`
	if got := readBothWays(t, data, order, api.ReadOptions{}); got != `["ben" 2 2.5 null]` {
		t.Errorf("got %s", got)
	}
}

func TestInfer(t *testing.T) {
	for data, want := range map[string]string{
		"id,n,ts,x,ok,day\n007,1,1706692500,1,true,2024-01-31\n8,,2,2.5,FALSE,": "id String, n Integer, ts Long, x Double, ok Boolean, day LocalDate",
		"a;1,5\nb;2": "f0 String, f1 Double",
		`{"n": "1", "at": "2024-01-31T09:15:00Z", "in": {"a": 1}, "list": [1.5]}` + "\n{}": "n String, at Instant, in Row, list Double;",
	} {
		fields, _ := sample.Infer(jobWith(api.StreamInput{Text: data}), "s")
		var got []string
		for _, field := range fields {
			got = append(got, field.Name+" "+typeinfo.SimpleName(field.Type.Class))
		}
		if strings.Join(got, ", ") != want {
			t.Errorf("%q: got %s", data, got)
		}
	}
}

func TestInferredNamesFollowTheProgram(t *testing.T) {
	j := outlined(&api.Request{
		Program: "t.select($(\"userName\"), $(\"time\"), $(\"ID\")); e.getUnitPrice(); sql(\"SELECT order FROM t ORDER BY id\")",
		Streams: []api.StreamInput{{Name: "s", Text: "User Name,Time,ID,UNIT_PRICE,order,Left Over\na,1,2,3,4,5"}},
	})
	fields, named := sample.Infer(j, "s")
	if got := strings.Join((&typeinfo.Type{Fields: fields}).Names(), ","); !named || got != "userName,time,ID,unitPrice,order,Left Over" {
		t.Errorf("got %s", got)
	}
}

func TestRecordsAcrossPiecesOfAFile(t *testing.T) {
	const count = 9000
	var csv, json strings.Builder
	for i := range count {
		fmt.Fprintf(&csv, "\"é\n%d\",%d\r\n", i, i)
		fmt.Fprintf(&json, `{"f0":"é\n%d","f1":%d},`, i, i)
	}
	of := typeinfo.TupleOf(typeinfo.String, typeinfo.Long)
	want := readBothWays(t, csv.String(), of, api.ReadOptions{})
	if strings.Count(want, "[") != count || !strings.HasSuffix(want, `["é\n8999" 8999]`) {
		t.Errorf("the CSV ends %s", want[max(0, len(want)-200):])
	}
	if readBothWays(t, "["+json.String()+"]", of, api.ReadOptions{}) != want || readBothWays(t, inUTF16("\uFEFF"+csv.String()), of, api.ReadOptions{}) != want {
		t.Error("JSON or UTF-16 gives other records than CSV")
	}
}

func TestMadeUpDataFitsTheTypeAndTheFilters(t *testing.T) {
	j := outlined(&api.Request{Program: `t.where($("userName").isEqual("zed").and($("qty").isGreater(500)))`})
	got := read(j, sample.Spec{Type: order})
	if strings.Count(got, "[") != 8 || !strings.Contains(got, `["zed" 500 `) || j.Streams[0].Origin != api.MadeUpData {
		t.Errorf("got %s from\n%s", got, j.Streams[0].Text)
	}
	nested := typeinfo.RowOf(nil, order, typeinfo.ArrayOf(typeinfo.Instant, false), typeinfo.MapOf(typeinfo.Long, typeinfo.Boolean))
	if got := read(j, sample.Spec{Type: nested}); strings.Contains(got, "The data") {
		t.Errorf("got %s from\n%s", got, j.Streams[1].Text)
	}
}

func TestWriter(t *testing.T) {
	schema := []api.Column{{Name: "=name", Type: "STRING"}, {Name: "op", Type: "DOUBLE NOT NULL"}, {Name: "ok", Type: "BOOLEAN"}}
	for format, want := range map[string]string{
		"csv":   "_op,'=name,op,ok\r\n'+I,\"'=1+\"\"2\"\"\",-1.5,TRUE\r\n'-U,\"\",'-Infinity,\r\n",
		"jsonl": `{"_op":"+I","=name":"=1+\"2\"","op":-1.5,"ok":true}` + "\n" + `{"_op":"-U","=name":"","op":"-Infinity","ok":null}` + "\n",
	} {
		var out bytes.Buffer
		w := sample.NewWriter(&out, format, schema, true)
		_ = w.Write("+I", []*string{new(`=1+"2"`), new("-1.5"), new("TRUE")})
		_ = w.Write("-U", []*string{new(""), new("-Infinity"), nil})
		if err := w.Flush(); err != nil || out.String() != want {
			t.Errorf("%s: got %q, %v", format, out.String(), err)
		}
	}
}

func FuzzRead(f *testing.F) {
	for _, seed := range []string{
		"userName,qty,price,at\na,1,2.5,2024-01-31 09:15\n", "t\n\"a\";1.200;2,5;31.01.24\n", `[{"qty": 1, "at": {"x": [1e3]}}]`,
		"\xff\xfea\x00", "|a|1|\n|--|--|\n", `{"data": [{"f0": "\u00e9"}]}`, "op,a\n+I,1 Jan 2024 1:00 PM +01\n",
	} {
		f.Add(seed)
	}
	nested := typeinfo.TupleOf(typeinfo.BigDecimal, typeinfo.TupleOf(typeinfo.LocalDate), typeinfo.MapOf(typeinfo.Long, typeinfo.LocalTime))
	f.Fuzz(func(t *testing.T, data string) {
		for _, of := range []*typeinfo.Type{nil, order, nested, typeinfo.String, typeinfo.Long} {
			readBothWays(t, data, of, api.ReadOptions{})
		}
	})
}

func BenchmarkMillionRows(b *testing.B) {
	var data strings.Builder
	for i := range 1_000_000 {
		fmt.Fprintf(&data, "user%d,%d,%d.%02d\n", i%1000, i%97, i%500, i%100)
	}
	of := typeinfo.TupleOf(typeinfo.String, typeinfo.Integer, typeinfo.Double)
	for b.Loop() {
		stream, err := sample.Bind(jobWith(api.StreamInput{Text: data.String()}), sample.Spec{Name: "s", Type: of})
		if err != nil {
			b.Fatal(err)
		}
		reader, err := stream.Op.(*logical.Source).Open()
		for more, element := err == nil, new(logical.Element); more; {
			more, err = reader.Next(element)
		}
		if err != nil {
			b.Fatal(err)
		}
	}
}

// outlined returns the job of a Java program, with the outline that the front end would record.
func outlined(request *api.Request) *job.Job {
	j := job.New(request)
	j.Facts.Outline = source.NewOutline(j.Text, jvm.Tokens(j.Text, jvm.Java))
	return j
}
