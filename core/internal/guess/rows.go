package guess

import (
	"slices"

	"tableplay/core/api"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/guess/fit"
	"tableplay/core/internal/job"
	"tableplay/core/internal/plan/logical"
	"tableplay/core/internal/plan/rules"
)

// FitMadeUpRows changes the made-up rows of a job that has been built, so that each of its tables has something to show.
func FitMadeUpRows(j *job.Job) {
	if !slices.ContainsFunc(j.Streams, func(s *api.StreamInfo) bool { return s.Origin == api.MadeUpData }) {
		return
	}
	var plans []logical.Node
	for _, table := range slices.Backward(j.Tables) { // the later ones build on the earlier
		if table.Node != nil {
			plans = append(plans, table.Node)
		}
	}
	// What trying values has to say is of no concern to the user.
	fit.MadeUpRows(rules.Scalars(j.Session, &diag.Log{}), plans)
}
