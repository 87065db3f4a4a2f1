package session

import (
	"tableplay/core/internal/diag"
	"tableplay/core/internal/session/option"
)

// AsksForBatch reports whether the environment is in batch mode, or the options ask for that where they still can.
func (s *Session) AsksForBatch() bool {
	return !s.BatchSettings.IsZero() || !s.ModeIsFixed && s.Is(option.RuntimeMode, "BATCH")
}

// BatchMode says that a job in batch mode gets no verdict.
func BatchMode() *diag.Failure { return diag.Unsupported("batch mode").Explain("batch-mode") }

// CheckMode returns what keeps a table from being planned as a stream.
func (s *Session) CheckMode() *diag.Failure {
	switch failure := s.CheckOption(option.RuntimeMode); {
	case s.AsksForBatch() && !s.RunsPlainBatches:
		return BatchMode().At(s.BatchSettings).At(s.PlaceOf(option.RuntimeMode))
	case failure != nil, !s.IsSet(option.RuntimeMode), s.Is(option.RuntimeMode, "STREAMING"), s.AsksForBatch():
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

// WithdrawIfBatch withdraws a refusal that only streaming makes, if the job asks for batch mode.
func (s *Session) WithdrawIfBatch(failure *diag.Failure) {
	if s.AsksForBatch() && failure.Verdict == diag.Rejected && failure.Because(diag.StreamingOnly) {
		failure.Explain("batch-mode.refused", "exception", failure.Error()).Withdraw("batch mode")
	}
}
