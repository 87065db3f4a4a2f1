package check

import (
	"cmp"
	"sync"

	"tableplay/core/api"
	"tableplay/internal/project"
)

// Diagnostics checks one program as [Jobs] does, for an editor, which needs the engine's ranges and edits.
// A refusal that is in doubt is marked as unsupported, and what a comment silences is left out.
func Diagnostics(p *project.Project, program *project.Program, options Options, withFixes bool) (kept []api.Diagnostic) {
	c := &checker{Options: options, project: p, declarations: sync.OnceValue(func() map[string]string { return declarationsIn(p) })}
	request := program.Request
	request.Locale, request.Options.Clock = string(c.Locale), c.Clock
	plans := c.plan(request, cmp.Or(c.Release, request.Release), withFixes)
	files, doubts := places{request.SourceFiles(), program.Paths}, c.doubtsOf(program, request, plans)
	for _, d := range plans.Diagnostics {
		finding := files.finding(d)
		if !doubts.weigh(&finding, d) || finding.Silenced {
			continue
		}
		if finding.Level == Unchecked && !d.Unsupported {
			d.Unsupported, d.Message, d.Fixes = true, finding.Message, nil
		}
		kept = append(kept, d)
	}
	return kept
}
