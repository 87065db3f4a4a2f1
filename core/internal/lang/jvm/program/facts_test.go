package program

import (
	"testing"

	"tableplay/core/api"
	"tableplay/core/internal/job"
)

func TestOutlineHasNoCommentsLayoutOrImports(t *testing.T) {
	for text, want := range map[string]string{
		"package a.b;\nimport static c.D.*;\nint  x = f( 1 , \"a  // b\" ); // y":               `;;int x=f(1,"a  // b");`,
		"import a.{B, C => D}\nimport e._\nval t = s.as('a /* x /* y */ z */, $\"b\" as \"c\")": `val t=s.as('a,$"b" as "c")`,
	} {
		if got := Build(job.New(&api.Request{Program: text})).Facts.Outline.Text(); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestFactsComeFromCodeAndNotFromComments(t *testing.T) {
	const code = `set.attachAsDataStream(); b.watermark("ts", "SOURCE_WATERMARK()"); s.proctimeAttribute("f0");`
	for text, want := range map[string]bool{code: true, "// " + code: false} {
		f := Build(job.New(&api.Request{Program: text})).Facts
		for i, got := range []bool{f.AttachesStatements, f.DeclaresWatermark, f.ReadsRecordTime, f.DeclaresTimeAttribute, f.NamesTupleField} {
			if got != want {
				t.Errorf("%s: fact %d is %t", text, i, got)
			}
		}
	}
}
