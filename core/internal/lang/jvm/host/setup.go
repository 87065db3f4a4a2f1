package host

import (
	"slices"

	"tableplay/core/api"
	"tableplay/grammar/source"
)

// PassOverAt shows a part of the program as set-up that does not change the result. It absorbs the parts within it.
func (m *Machine) PassOverAt(at source.Range, reason string, args ...any) {
	if m.Phase != Building || at.IsZero() {
		return
	}
	text, passed := m.Job.Say(reason, args...), m.Job.PassedOver
	// Only the latest can overlap, since a chain of calls is evaluated from the inside out.
	for len(passed) > 0 {
		last := passed[len(passed)-1]
		if last.Range.Start >= at.End || at.Start >= last.Range.End {
			break
		}
		if last.Range.Start == at.Start {
			text = last.Reason
		}
		at, passed = at.To(last.Range), passed[:len(passed)-1]
	}
	const recent = 64 // a loop passes over the same statements again
	if !slices.ContainsFunc(passed[max(0, len(passed)-recent):], func(p api.PassedOver) bool { return p.Range == at }) {
		passed = append(passed, api.PassedOver{Range: at, Reason: text})
	}
	m.Job.PassedOver = passed
}
