package examples

import (
	"strings"
	"testing"

	"tableplay/core"
	"tableplay/core/api"
	"tableplay/core/release"
)

func TestEveryExampleConvertsToTheNewestRelease(t *testing.T) {
	newest := map[string]release.Release{"java": release.Default, "scala": release.WithScalaStreams(release.Default)}
	for _, path := range examples(t) {
		request, _ := read(t, path)
		request.Detail, request.Trace, request.SkipFixes = false, false, true
		if request.Language == api.SQL || core.Run(request).Outcome != api.Ran {
			continue
		}
		for syntax, want := range newest {
			conversion, err := core.Convert(api.ConvertRequest{Request: request, Syntax: syntax})
			converted := request
			converted.Program, converted.Language, converted.Release = conversion.Program, conversion.Language, want.String()
			if answer := core.Run(converted); err != nil || answer.Outcome != api.Ran {
				t.Errorf("%s to %s: %v %s %v", path, syntax, err, answer.Outcome, conversion.Remarks)
			}
			for _, remark := range conversion.Remarks {
				if strings.Contains(remark.Message, "other rows") {
					t.Errorf("%s to %s: %s", path, syntax, remark.Message)
				}
			}
		}
	}
}
