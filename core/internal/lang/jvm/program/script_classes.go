package program

import (
	"strings"

	"tableplay/core/internal/catalog"
	"tableplay/core/internal/flinkapi/tableapi"
	"tableplay/core/internal/guess"
	"tableplay/core/internal/job"
	"tableplay/core/internal/lang/jvm/host"
	"tableplay/grammar/source"
)

// FunctionLoader reads the Java files that are added to a script. It returns what gives a function that the script
// creates its class, if one of them declares that.
func FunctionLoader(j *job.Job) func(*catalog.Function) {
	p := &parsed{main: parse("", 0, false)}
	p.clues = guess.Read(p.main, &source.Outline{})
	for i, file := range j.Files.List[1:] {
		if strings.HasSuffix(j.Request.Files[i].Name, ".java") {
			p.added = append(p.added, parse(j.Code(file.Range), file.Range.Start, false))
		}
	}
	r := newRun(j, p)
	r.checkImports()
	r.reportUnreadable()
	return func(function *catalog.Function) {
		tableapi.LoadFunction(&host.Call{Machine: r.machine, Range: function.Range}, function)
	}
}
