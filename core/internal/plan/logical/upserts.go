package logical

import (
	"tableplay/core/internal/data/value"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/diag/fix"
	"tableplay/core/release"
)

// HasUpserts reports whether the source updates rows without saying what they were before.
func (s *Scan) HasUpserts() bool {
	return s.Mode.Has(value.UpdateAfter) && !s.Mode.Has(value.UpdateBefore)
}

// DeletesByKey reports whether the source's deletes may hold nothing but the key, as ChangelogMode.upsert() says.
func (s *Scan) DeletesByKey(r release.Release) bool {
	return s.OfDataStream && s.HasUpserts() && s.Mode.Has(value.Delete) && r.Has(release.PartialDeletes)
}

// MissingKey returns Flink's refusal of upserts that have no primary key. It comes when the planner first reads the source.
func (s *Scan) MissingKey() *diag.Failure {
	first := s.Columns[0].Name
	return diag.Table("Table '%s' produces a changelog stream that contains UPDATE_AFTER but no UPDATE_BEFORE. "+
		"This requires defining a primary key constraint on the table.", s.Identifier).At(s.Range).Explain("upsert-without-key").
		Propose(diag.Say("upsert-without-key.key", "column", first), fix.AddPrimaryKey(s.Range, first))
}
