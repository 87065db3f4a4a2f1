package sqlbind

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"tableplay/core/internal/diag"
	"tableplay/core/internal/session/option"
	"tableplay/core/release"
	"tableplay/grammar/source"
	"tableplay/grammar/sql"
)

// The hints that tableplay follows. Those of joinStrategies choose among the joins of batch mode, and Flink's planner
// writes those of plannerHints for itself.
const (
	optionsHint  = "OPTIONS"
	stateTTLHint = "STATE_TTL"
	lookupHint   = "LOOKUP"
	// multiJoinHint changes a join's state and the order of its changes, and leaves its final rows alone.
	multiJoinHint = "MULTI_JOIN"
)

var (
	joinStrategies = []string{"BROADCAST", "SHUFFLE_HASH", "SHUFFLE_MERGE", "NEST_LOOP"}
	plannerHints   = []string{"ALIAS", "JSON_AGGREGATE_WRAPPED"}
)

// lookupOptions are the options of the LOOKUP hint. None changes the rows of a lookup in a table that stays as it is.
var lookupOptions = []option.Option{
	{Key: "table"}, {Key: "async", Type: "Boolean"}, {Key: "output-mode", Values: []string{"ordered", "allow_unordered"}},
	{Key: "capacity", Type: "Integer"}, {Key: "timeout", Type: "Duration"}, {Key: "retry-predicate"},
	{Key: "retry-strategy", Values: []string{"fixed_delay"}}, {Key: "fixed-delay", Type: "Duration"}, {Key: "max-attempts", Type: "Integer"},
	{Key: "shuffle", Type: "Boolean"},
}

func hintName(h *sql.Hint) string { return strings.ToUpper(h.Name.Text) }

// validHints returns the hints that Flink takes. It meets the others only after it has validated the statement, so their
// failure is kept for [binder.finish].
func (b *binder) validHints(written *sql.Hints) (valid []*sql.Hint) {
	for _, h := range cmp.Or(written, &sql.Hints{}).List {
		if failure := b.checkHint(h); failure != nil {
			b.hintFailure = cmp.Or(b.hintFailure, failure.At(b.locate(h.Range)))
		} else {
			valid = append(valid, h)
		}
	}
	return valid
}

func badHint(format string, args ...any) *diag.Failure {
	return diag.Reject("java.lang.AssertionError", format, args...)
}

func (b *binder) checkHint(h *sql.Hint) *diag.Failure {
	known := []string{optionsHint}
	if b.Has(release.QueryHints) {
		known = slices.Concat(known, []string{stateTTLHint, lookupHint}, joinStrategies)
	}
	if b.Has(release.MultiJoinHint) {
		known = append(known, multiJoinHint)
	}
	switch name := hintName(h); {
	case slices.Contains(plannerHints, name) && b.Has(release.QueryHints):
		return diag.Unsupported("the hint %s", name)
	case !slices.Contains(known, name):
		f := badHint("Hint: %s should be registered in the HintStrategyTable", h.Name.Text).At(b.locate(h.Name.Range)).
			Explain("sql-hint", "hint", h.Name.Text, "release", b.Release, "hints", known)
		if near := diag.Nearest(name, known); near != "" {
			b.replace(f, h.Name.Range, near)
		}
		return f
	case name == optionsHint && len(h.Pairs) == 0:
		return badHint("Hint [%s] only support non empty key value options", h.Name.Text).
			Explain("sql-hint.form", "hint", name, "form", "OPTIONS('key' = 'value')")
	case name == optionsHint:
		return checkAlignment(h)
	case name == stateTTLHint:
		return b.checkStateTTL(h)
	case name == lookupHint:
		return b.checkLookup(h)
	case len(h.Names) == 0:
		written := h.Name.Text
		if len(h.Pairs) > 0 {
			written += "(" + strings.Join(mapEach(h.Pairs, func(p sql.HintPair) string { return p.Key.Text + "=" + p.Value.Value }), ", ") + ")"
		}
		return badHint("Invalid hint: %s, expecting at least one table or view specified in hint %s.", written, h.Name.Text).
			Explain("sql-hint.form", "hint", name, "form", name+"(orders)")
	}
	return nil
}

// checkAlignment refuses a part of the options that align watermarks, even if the table has the rest.
func checkAlignment(h *sql.Hint) *diag.Failure {
	const prefix = "scan.watermark.alignment."
	has := func(key string) bool {
		return slices.ContainsFunc(h.Pairs, func(pair sql.HintPair) bool { return pair.Key.Text == prefix+key })
	}
	if has("group") && has("max-drift") || !has("group") && !has("max-drift") && !has("update-interval") {
		return nil
	}
	return badHint("'%[1]sgroup' and '%[1]smax-drift' must be set when configuring watermark alignment", prefix).
		Explain("sql-hint.form", "hint", optionsHint, "form", "OPTIONS('"+prefix+"group' = 'g', '"+prefix+"max-drift' = '1 min')")
}

func (b *binder) checkStateTTL(h *sql.Hint) *diag.Failure {
	const form = "STATE_TTL('orders' = '1 d')"
	if len(h.Names) > 0 {
		return badHint("Invalid list options in STATE_TTL hint, only support key-value options.").Explain("sql-hint.form", "hint", stateTTLHint, "form", form)
	}
	if len(h.Pairs) == 0 {
		return badHint("Invalid STATE_TTL hint, expecting at least one key-value options specified.").Explain("sql-hint.form", "hint", stateTTLHint, "form", form)
	}
	for _, pair := range h.Pairs {
		if _, cause := option.Millis(b.Release, pair.Value.Value); cause != nil {
			return b.explainHintValue(badHint("Invalid STATE_TTL hint value: %s", cause.Message), &option.Option{Key: stateTTLHint, Type: "Duration"}, pair.Value)
		}
	}
	return nil
}

func (b *binder) explainHintValue(f *diag.Failure, o *option.Option, written sql.Text) *diag.Failure {
	f.At(b.locate(written.Range)).Explain("sql-hint.value", "option", o.Key, "value", written.Value, "expected", o.Expected())
	if meant := o.Meant(written.Value); meant != "" {
		b.replace(f, written.Range, "'"+meant+"'")
	}
	return f
}

func (b *binder) checkLookup(h *sql.Hint) *diag.Failure {
	given := map[string]sql.Text{}
	for _, pair := range h.Pairs {
		given[pair.Key.Text] = pair.Value
	}
	malformed := func(f *diag.Failure) *diag.Failure {
		return f.Explain("sql-hint.form", "hint", lookupHint, "form", "LOOKUP('table' = 'customers')")
	}
	if len(h.Names) > 0 {
		return malformed(badHint("Invalid list options in LOOKUP hint, only support key-value options."))
	}
	if given["table"].Range.IsZero() {
		return malformed(badHint("Invalid LOOKUP hint: incomplete required option(s): [Key: 'table' , default: null (fallback keys: [])]"))
	}
	for _, o := range lookupOptions {
		if text, set := given[o.Key]; set {
			if cause := o.Check(b.Release, text.Value); cause != nil {
				return b.explainHintValue(badHint("Invalid LOOKUP hint options: %s", cause.Message), &o, text)
			}
		}
	}
	if strings.EqualFold(given["async"].Value, "true") {
		if f := b.checkPositive("capacity", given); f != nil {
			return f
		}
	}
	return b.checkRetries(given)
}

func (b *binder) checkRetries(given map[string]sql.Text) *diag.Failure {
	all := []string{"retry-predicate", "retry-strategy", "fixed-delay", "max-attempts"}
	missing := slices.DeleteFunc(slices.Clone(all), func(key string) bool { return !given[key].Range.IsZero() })
	switch predicate := given["retry-predicate"]; {
	case len(missing) == len(all):
		return nil
	case len(missing) > 0:
		return badHint("Invalid LOOKUP hint: retry options can be both null or all not null").Explain("sql-hint.retries", "missing", missing)
	case !strings.EqualFold(predicate.Value, "lookup_miss"):
		f := badHint("Invalid LOOKUP hint option: unsupported retry-predicate '%s', only 'lookup_miss' is supported currently", predicate.Value)
		return b.explainHintValue(f, &option.Option{Key: "retry-predicate", Values: []string{"lookup_miss"}}, predicate)
	}
	return b.checkPositive("max-attempts", given)
}

func (b *binder) checkPositive(key string, given map[string]sql.Text) *diag.Failure {
	n, err := strconv.Atoi(given[key].Value)
	if err != nil || n > 0 {
		return nil
	}
	return badHint("Invalid LOOKUP hint option: %s value should be positive integer but was %d", key, n).
		At(b.locate(given[key].Range)).Explain("sql-hint.positive", "option", key)
}

// warnOfIdleHint says that Flink takes a hint and does nothing with it.
func (b *binder) warnOfIdleHint(at source.Range, key, hint string) {
	b.Note(diag.Warn(b.locate(at), key, "hint", hint))
}

// explainHint covers a hint in a place that takes none, and what cannot be read inside one.
func (m *syntaxAdvisor) explainHint() bool {
	start := 0
	for m.index+start > 0 && m.word(start) != "/*+" && (start == 0 || m.word(start) != "*/") {
		start--
	}
	if m.word(start) != "/*+" {
		return false
	}
	end := start
	for m.word(end) != "*/" && m.word(end) != "" {
		end++
	}
	hint := m.near(start).To(m.near(end))
	if start < 0 {
		m.failure.Explain("sql-hint.syntax")
		if m.error.Found == `"` {
			m.replace(m.failure, hint, strings.ReplaceAll(m.code(hint), `"`, "'"))
		} else if found := m.error.Found; m.word(-1) == "=" && !strings.ContainsAny(found, "(),*") {
			m.replace(m.failure, m.near(0), "'"+found+"'")
		}
		return true
	}
	m.failure.Explain("sql-hint.place")
	// The hint may be one or two words too late: after an alias, or after DISTINCT.
	for _, words := range []int{2, 1} {
		if before := m.near(-words).To(m.near(-1)); m.word(-1) != "*/" && (words == 1 || m.word(-2) == "AS") {
			m.replace(m.failure, before.To(hint), m.code(hint)+" "+m.code(before))
		}
	}
	if m.word(-1) == "*/" {
		m.replace(m.failure, m.near(-1).To(m.near(0)), ",")
	}
	return true
}
