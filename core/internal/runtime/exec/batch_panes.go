package exec

import (
	"tableplay/core/internal/data/value"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/plan/physical"
)

// panedWindows gives rows the windows of a HOP group window, and watches for a key whose last pane follows an empty window.
// Flink loses that pane in some plans and not in others (cases gap-last and gap-keyed), and picks the plan by cost.
type panedWindows struct {
	windowTable
	pane   int64
	latest *keyed[group]
}

func newPanedWindows(s *step, plan *physical.WindowTableFunction) *panedWindows {
	pane := plan.Window.Size
	for rest := plan.Window.Step; rest > 0; {
		pane, rest = rest, pane%rest
	}
	return &panedWindows{windowTable{windowing{step: s, plan: &plan.Windowing}}, pane, newKeyed[group](s, plan.Keys)}
}

// receive notes the starts of a key's two latest panes in its group's row, the later one first.
func (p *panedWindows) receive(side int, c change) error {
	if !c.row[p.plan.Time.Index].IsNull() {
		start, g := value.Int(floorTo(p.localTime(c.row), 0, p.pane)), p.latest.open(c.row)
		switch {
		case g.row == nil:
			g.row = value.Row{start, value.Null}
		case start.Int() > g.row[0].Int():
			g.row[0], g.row[1] = start, g.row[0]
		case start.Int() < g.row[0].Int() && (g.row[1].IsNull() || start.Int() > g.row[1].Int()):
			g.row[1] = start
		}
	}
	return p.windowTable.receive(side, c)
}

func (p *panedWindows) finish() error {
	w := p.plan.Window
	for g := range p.latest.all() {
		if last, previous := g.row[0].Int(), g.row[1]; !previous.IsNull() && floorTo(previous.Int(), 0, w.Step)+w.Step+w.Size <= last {
			return diag.Unsupported("a sliding group window in batch mode, whose last rows follow an empty window").At(p.place()).
				Explain("batch-window.last-rows", "time", p.timeText(last))
		}
	}
	return nil
}
