package explain

import (
	"fmt"
	"strings"

	"tableplay/core/internal/data/lists"
	"tableplay/core/internal/plan/logical"
)

// Pattern prints a pattern as Flink's planner does, with sequences and choices as nested pairs.
func Pattern(p *logical.Pattern) string {
	parts := lists.Map(p.Parts, Pattern)
	switch p.Kind {
	case logical.PatternVariable:
		return "_UTF-16LE'" + p.Variable + "'"
	case logical.PatternRepetition:
		return fmt.Sprintf("PATTERN_QUANTIFIER(%s, %d, %d, %t)", parts[0], p.Least, p.Most, p.Reluctant)
	case logical.PatternExclusion:
		return "PATTERN_EXCLUDE(" + parts[0] + ")"
	case logical.PatternPermutation:
		return "PATTERN_PERMUTE(" + joined(parts) + ")"
	case logical.PatternSequence, logical.PatternChoice:
	}
	opening := "("
	if p.Kind == logical.PatternChoice {
		opening = "|("
	}
	return strings.Repeat(opening, len(parts)-1) + parts[0] + ", " + strings.Join(parts[1:], "), ") + ")"
}
