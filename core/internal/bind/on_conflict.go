package bind

import (
	"slices"

	"tableplay/core/internal/diag"
	"tableplay/core/internal/plan/logical"
)

// OfferStrategies adds a fix for each strategy, if a failure is that an insert needs one. The change of release stays last.
// Add writes the strategy's word.
func OfferStrategies(f *diag.Failure, add func(word string) diag.Intent) *diag.Failure {
	if f == nil || f.Check != diag.SinkKey {
		return f
	}
	offer := func(title string, strategy logical.ConflictStrategy) diag.Fix {
		return diag.Fix{Title: diag.Say(title), Intents: []diag.Intent{add(string(strategy))}}
	}
	f.Fixes = slices.Insert(f.Fixes, 0, offer("upsert-key-differs.keep-latest", logical.KeepLatest))
	f.Fixes = slices.Insert(f.Fixes, len(f.Fixes)-1, offer("upsert-key-differs.keep-first", logical.KeepFirst), offer("upsert-key-differs.fail", logical.FailOnConflict))
	return f
}
