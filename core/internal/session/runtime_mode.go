package session

import (
	"cmp"

	"tableplay/core/api"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/plan/logical"
	"tableplay/core/internal/session/option"
	"tableplay/core/release"
)

// InBatch reports whether tables are planned in batch mode. The request overrules the program.
func (s *Session) InBatch() bool {
	return cmp.Or(s.Options.Mode, s.WrittenMode()) == api.BatchMode
}

// WrittenMode returns the mode that the program itself asks for.
func (s *Session) WrittenMode() api.Mode {
	if s.Mode == logical.StreamingEnvironment || s.Mode == logical.NoEnvironment && (len(s.Config) == 0 || !s.Is(option.RuntimeMode, "BATCH")) {
		return api.StreamingMode
	}
	return api.BatchMode
}

// DeclaresBatch reports whether the Table API and the catalog know of batch mode too, and not the planner alone.
func (s *Session) DeclaresBatch() bool {
	return s.InBatch() && (s.Options.Mode != "" || s.Mode != logical.InheritedBatchEnvironment)
}

// CheckMode returns what the runtime mode has against planning a table.
func (s *Session) CheckMode() *diag.Failure {
	if s.InBatch() && !s.Has(release.RecordedBatchMode) {
		return diag.Unsupported("batch mode on Flink %s", s.Release).At(s.ModePlace).At(s.PlaceOf(option.RuntimeMode)).
			Explain("batch-mode", "release", s.Release).ProposeRelease("method-of-other-release.switch", release.RecordedBatchMode.Releases()[0])
	}
	agrees := s.Is(option.RuntimeMode, "STREAMING") && !s.InBatch() || s.Is(option.RuntimeMode, "BATCH") && s.InBatch()
	if failure := s.CheckOption(option.RuntimeMode); failure != nil || agrees || !s.IsSet(option.RuntimeMode) || s.Options.Mode != "" {
		return failure
	}
	failure := diag.Reject("java.lang.IllegalArgumentException", "Mismatch between configured runtime mode and actual runtime mode. Currently, "+
		"the 'execution.runtime-mode' can only be set when instantiating the table environment. Subsequent changes are not supported. "+
		"Please instantiate a new TableEnvironment if necessary.").At(s.PlaceOf(option.RuntimeMode))
	if s.Is(option.RuntimeMode, "AUTOMATIC") {
		return failure.Explain("runtime-mode.automatic")
	}
	return failure.Explain("runtime-mode")
}
