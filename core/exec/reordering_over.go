package exec

import "tableplay/core/diag"

func newReorderingOver(s *step) operator {
	s.run.fail(diag.Unsupported("an OVER window ordered by a column that is no time attribute").At(s.place()))
	return passage{s}
}
