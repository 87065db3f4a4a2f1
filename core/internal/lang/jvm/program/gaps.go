package program

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"sync"

	"tableplay/core/internal/connector"
	"tableplay/core/internal/lang/jvm/host"
	"tableplay/grammar/source"
)

// gap stands for a part of a text that comes from outside the program.
const gap = connector.Unseen

var withClause = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?i)\)\s*(with\s*\(|` + gap + `[\s;]*$)`) })

// fillOptions completes a CREATE statement of which only the connector's options are unknown. Those then go unchecked.
func (r *run) fillOptions(c *host.Call) {
	unknown, ok := c.Arg(0).(*host.Unknown)
	if !ok || unknown.Failure == nil {
		return
	}
	text, _ := host.Mapped(r.withGaps(unknown, 0))
	first := strings.Index(text.Text, gap)
	if first < 0 || !strings.HasPrefix(strings.ToUpper(strings.TrimSpace(text.Text)), "CREATE ") {
		return
	}
	clause := withClause().FindStringIndex(text.Text)
	quoted := true
	for i, part := range strings.Split(text.Text, "'") {
		quoted = quoted && (i%2 == 1 || !strings.Contains(part, gap))
	}
	switch {
	case quoted && strings.Contains(strings.ToUpper(text.Text[:first]), "WITH"):
	case clause != nil && clause[0] < first:
		text = source.Join(text.Slice(0, clause[0]+1), source.Unmapped(" WITH ('connector' = '"+gap+"')"))
	default:
		return
	}
	c.Args[0].Value = &text
	r.machine.PassOverAt(cmp.Or(unknown.Failure.Range, c.NameRange), "table-setup.connector")
}

// withGaps builds a text again, with a gap for each part that is not known.
func (r *run) withGaps(v host.Value, depth int) host.Value {
	const deepest = 200
	unknown, ok := v.(*host.Unknown)
	if !ok {
		return v
	}
	steps := []string{"+", "as", "stripMargin", "format", "formatted", "trim", "replace"}
	if depth > deepest || !slices.Contains(steps, unknown.Step) || len(unknown.Operands) == 0 || !r.job.Budget.Spend(10) {
		return gap
	}
	call := &host.Call{Machine: r.machine, Name: unknown.Step, Receiver: r.withGaps(unknown.Operands[0], depth+1)}
	for _, operand := range unknown.Operands[1:] {
		call.Args = append(call.Args, host.Arg{Value: r.withGaps(operand, depth+1)})
	}
	var err error
	switch {
	case unknown.Step == "as":
		return call.Receiver
	case unknown.Step == "+":
		return new(source.Join(host.ToMapped(call.Receiver), host.ToMapped(call.Arg(0))))
	case call.Receiver == nil:
		v, _, err = r.machine.CallStatic(call, host.StringClass)
	default:
		v, _, err = r.machine.CallMethod(call)
	}
	if err != nil {
		return gap
	}
	return v
}
