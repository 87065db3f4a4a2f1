package stored

import (
	"path"
	"strings"

	"tableplay/core/internal/catalog"
	"tableplay/core/internal/job"
	"tableplay/core/internal/plan/logical"
	"tableplay/core/internal/sample"
)

// Sample returns the stream that stands in for a table's connector. A table that is given no data reads that of another
// table in the same place, or the data that is named for its file.
func Sample(j *job.Job, d *catalog.Definition) (*logical.Stream, error) {
	at := placeOf(d)
	if j.Input(d.ID[2]) != nil || len(j.Request.Streams) == 0 || at.kind == nowhere {
		return sample.BindTable(j, d)
	}
	var names []string
	for _, view := range j.Views {
		if view.Definition != nil && placeOf(view.Definition) == at {
			names = append(names, view.Definition.ID[2])
		}
	}
	if stem, _, _ := strings.Cut(path.Base(d.Options["path"].Value), "."); at.kind == files && j.View(stem) == nil {
		names = append(names, stem)
	}
	for _, name := range names {
		if j.Input(name) != nil {
			namesake := *d
			namesake.ID[2] = name
			return sample.BindTable(j, &namesake)
		}
	}
	return sample.BindTable(j, d)
}
