package streamapi

import (
	"cmp"

	"tableplay/core/internal/catalog"
	"tableplay/core/internal/data/typeinfo"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/lang/jvm/host"
	"tableplay/core/internal/plan/logical"
)

// printSink is a stream's print(), or with no stream any other sink.
type printSink struct {
	stream     *stream
	identifier string
	// tasks is the sink's own parallelism, if it sets one.
	tasks int
	// position is its place among the job's prints.
	position int
}

func (*printSink) JavaClass() string { return sinkClass }

func declareSink(m *host.Members) {
	m.Method("setParallelism(?) DataStreamSink", func(c *host.Call) (host.Value, error) {
		if sink, ok := c.Receiver.(*printSink); ok {
			sink.tasks = c.Int(0)
		}
		return c.Receiver, nil
	})
	for _, name := range []string{"name", "uid", "setDescription", "slotSharingGroup", "disableChaining"} {
		m.Method(name+"(?...) DataStreamSink", func(c *host.Call) (host.Value, error) {
			c.PassOverAt(c.FromName(), "setup.naming")
			return c.Receiver, nil
		})
	}
}

func (a *API) print(c *host.Call) (host.Value, error) {
	sink := &printSink{stream: streamOf(c), identifier: c.Text(0), position: len(a.Job.Prints)}
	a.operators++
	a.prints, a.Job.Prints = append(a.prints, sink), append(a.Job.Prints, catalog.Print{Format: sink.format})
	return sink, sink.stream.use()
}

func (a *API) discard(c *host.Call) (host.Value, error) {
	a.operators++
	c.PassOver("setup.sink")
	return &printSink{}, cmp.Or(streamOf(c).use(), checkSerializable(c))
}

// complete makes the node that is printed. That waits for the end, since later steps tell what a source's records look like.
func (p *printSink) complete() {
	j := p.stream.api.Job
	var err error
	// Records that the program would compute, or of a missing class, are made up for a table's sake, never just to be printed.
	p.stream.reaches(upward, func(above *stream) bool {
		if above.external != nil && above.external.unused != nil && above.node == nil && j.Input(above.name) == nil {
			err = above.external.unused
		} else if missing := above.api.undeclaredIn(above.expected); len(missing) > 0 && above.typ == nil && j.Input(above.name) == nil {
			err = diag.Unsupported("%s", typeinfo.SimpleName(missing[0]))
		}
		return err != nil
	})
	if err == nil {
		j.Prints[p.position].Stream, err = p.stream.plan()
	}
	if err != nil {
		j.Prints[p.position] = catalog.Print{Text: j.Say("console.unknown", "what", diag.AsFailure(err).Message) + "\n"}
	}
}

func (p *printSink) format(element logical.Element) (string, error) {
	a := p.stream.api
	record, err := a.decode(element, p.stream.typ)
	prefix := p.identifier
	if p.tasks > 1 || p.tasks == 0 && a.parallelism > 1 {
		if prefix != "" {
			prefix += ":"
		}
		prefix += "1"
	}
	if prefix != "" {
		prefix += "> "
	}
	defer a.enter(host.Running, nil)()
	return prefix + host.ToString(record), err
}
