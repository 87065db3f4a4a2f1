package jdk

import (
	"strings"

	"github.com/cockroachdb/apd/v3"

	"tableplay/core/internal/java/javafmt"
	"tableplay/core/internal/lang/jvm/host"
	"tableplay/grammar/source"
)

// formatWritten is format, but a query that is filled in with %s and %d alone keeps its places in the program.
func formatWritten(c *host.Call, pattern host.Value, args []host.Value) (host.Value, error) {
	text, err := format(c, textOf(pattern), args)
	written, ok := pattern.(*source.Mapped)
	if err != nil || !ok || c.Phase != host.Building {
		return text, err
	}
	var parts []source.Mapped
	done := 0
	for _, arg := range args {
		at := strings.IndexByte(written.Text[done:], '%')
		if at < 0 || done+at+2 > len(written.Text) {
			break
		}
		parts, done = append(parts, written.Slice(done, done+at), source.Unmapped(host.ToString(arg))), done+at+2
	}
	if placed := source.Join(append(parts, written.Slice(done, len(written.Text)))...); placed.Text == text {
		return &placed, nil
	}
	return text, nil
}

func format(c *host.Call, pattern string, values []host.Value) (host.Value, error) {
	args := make([]any, len(values))
	for i, v := range values {
		switch v := v.(type) {
		case nil, bool, int8, int16, int32, int64, float32, float64, string, *apd.Decimal:
			args[i] = v
		case *source.Mapped:
			args[i] = v.Text
		case host.Char:
			args[i] = javafmt.Char(v)
		default:
			args[i] = javafmt.Object{Class: host.ClassOf(v), Text: host.ToString(v)}
		}
	}
	text, failure := javafmt.Format(pattern, args...)
	if failure != nil {
		return nil, catchable(failure)
	}
	return text, c.Allocate(int64(len(text)))
}
