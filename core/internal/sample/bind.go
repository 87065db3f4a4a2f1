// Package sample turns data as people save it into a stream's elements, makes up data where there is none, and
// writes results as files.
//
// The layout of the data is worked out once, from its first 64 KB, and an undeclared type from all of it; the
// records are then read lazily. What is ambiguous is refused with the option that settles it, and a bad record stops
// the run with its line and field: nothing is dropped or retyped in silence.
// docs/data.md states the rules for users.
//
// Start at [Bind], which alone sees the job. data.go works out the layout, feed.go supplies the text, columns.go and
// json_keys.go match names with fields, infer.go finds undeclared types, and convert.go reads one value.
// Data that is a table's payload takes another way, from payload.go to package format.
package sample

import (
	"cmp"

	"tableplay/core/api"
	"tableplay/core/internal/catalog"
	"tableplay/core/internal/data/typeinfo"
	"tableplay/core/internal/data/value"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/job"
	"tableplay/core/internal/plan/logical"
	"tableplay/core/internal/session"
	"tableplay/grammar/source"
)

// Spec describes a stream that sample data stands in for.
type Spec struct {
	// Name is the stream variable or the table, and Source the call or connector that the data replaces.
	Name, Source string
	Range        source.Range
	// Table is set if the stream stands in for a table's connector. Its data may then be the payload of its format.
	Table *catalog.Definition
	// Type is the element type. If nil, it is the one picked in the request, or else inferred from the data.
	// Strings are the data's lines, as they are.
	Type *typeinfo.Type
	// TypeName is Type as the program writes it.
	TypeName string
	// Order is the order of the fields in data without a header. By default it is that of their declarations.
	Order []string
	// Aliases holds, by the name of a field, the names that the program gives to its column.
	Aliases map[string][]string
	// Fallback is the data to use if the request binds none. By default it is made up from Type and Hints.
	Fallback string
	Hints    Hints
	// MakeUp, if set, fills in Fallback and Hints. The generator calls it where the given data has no records.
	MakeUp func(*Spec)
	// Object makes a value that tables cannot look into, such as an enum constant. By default it is its text.
	Object func(t *typeinfo.Type, text string) (value.Value, error)
}

// Bind returns the stream of the data that the request gives for spec, or of made-up data, and adds its box to the job.
// A problem in the data is reported when the stream is read, so that the tables built on it still have their schemas.
func Bind(j *job.Job, spec Spec) (*logical.Stream, error) {
	info := &api.StreamInfo{
		Name: spec.Name, Range: spec.Range, Origin: api.GivenData, Source: spec.Source, TypeInferred: spec.Type == nil,
	}
	j.Streams = append(j.Streams, info)
	input := j.Input(spec.Name)
	if spec.Type == nil && input != nil && input.Type != "" {
		spec.Type = parseType(input.Type)
		if spec.Type == nil && input.Type != "Row" {
			return nil, diag.Invalid(diag.Say("sample-data.type", "type", input.Type)).At(spec.Range)
		}
	}
	if input == nil {
		info.Origin, info.Text = api.MadeUpData, spec.Fallback
		if info.Text == "" {
			info.Text = makeUp(j.Facts.Outline, spec)
		}
		input = &api.StreamInput{Text: info.Text}
	}
	d := newData(j.Session, j.Facts.Outline, spec, input)
	d.given = info.Origin == api.GivenData
	origin := d.source(j)
	info.Reading, info.Type = d.reading, cmp.Or(spec.TypeName, typeName(d.element))
	for _, field := range d.topFields() {
		info.Fields = append(info.Fields, api.Column{Name: field.Name, Type: typeName(field.Type)})
	}
	for _, warning := range d.warnings {
		j.Note(&diag.Note{Severity: diag.Warning, Range: spec.Range, Text: warning})
	}
	for _, guess := range d.guesses {
		j.Assume(session.Assumption{Kind: api.AssumedReading, Text: guess, Range: spec.Range, Stream: spec.Name})
	}
	// The page lists them in the stream's box.
	if unused := d.unusedColumns(); len(unused) > 0 && d.refusal == nil && !j.Request.Detail {
		text := newProblem("sample-data.unused", "columns", unused).sentence(spec.Name, 0, "")
		j.Note(&diag.Note{Severity: diag.Info, Range: spec.Range, Text: text})
	}
	if d.refusal != nil && spec.Type == nil {
		return nil, d.refusal
	}
	if !d.given && d.element.IsComposite() {
		spec.Type = d.element
		origin.Replace = func(records []value.Value) {
			fitted := newData(j.Session, j.Facts.Outline, spec, &api.StreamInput{Text: recordsText(j, spec, records)})
			next := fitted.source(j)
			if !readsToTheEnd(next) { // a filter asked for a value that text cannot hold
				return
			}
			info.Text = fitted.input.Text
			origin.Open, origin.Parse, origin.Generator, info.Reading = next.Open, next.Parse, next.Generator, fitted.reading
		}
	}
	return &logical.Stream{
		Name: spec.Name, Label: cmp.Or(spec.Source, "sample data"), Range: spec.Range, Type: d.element,
		Op: origin,
	}, nil
}

func readsToTheEnd(origin *logical.Source) bool {
	reader, err := origin.Open()
	for more := err == nil; more; {
		more, err = reader.Next(&logical.Element{})
	}
	return err == nil
}

// source works out how to read the data, and reads its first records if the page is to show them.
func (d *data) source(j *job.Job) *logical.Source {
	origin := &logical.Source{Name: d.spec.Name, Open: d.open, Parse: d.parseTyped, Generator: d.newGenerator}
	peek := d.open
	if p := d.chooseReading(j); p != nil {
		origin, peek = p.source(), func() (logical.Reader, error) { return p.open(logical.Need{}, false) }
	} else {
		d.sniff()
	}
	if j.Request.Detail {
		d.preview(peek)
	}
	return origin
}

// Infer returns the columns of the data that the request binds to a stream, with types that fit their values, or nil
// if there is no such data. Named says that the data names them; otherwise they are f0, f1 and so on.
func Infer(j *job.Job, name string) (fields []typeinfo.Field, named bool) {
	d := sniffUntyped(j, name, false)
	if d == nil {
		return nil, false
	}
	return d.element.Fields, d.named
}

// NamesColumns reports whether the data that the request binds to a stream has a header or keys. It reads only the head.
func NamesColumns(j *job.Job, name string) bool {
	d := sniffUntyped(j, name, true)
	return d != nil && d.named
}

func sniffUntyped(j *job.Job, name string, headOnly bool) *data {
	input := j.Input(name)
	if input == nil {
		return nil
	}
	d := newData(j.Session, j.Facts.Outline, Spec{Name: name}, input)
	d.headOnly = headOnly
	if d.options.Format == textFormat {
		d.options.Format = ""
	}
	d.sniff()
	return d
}
