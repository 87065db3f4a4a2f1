package sample

import (
	"strings"

	"tableplay/core/internal/data/value"
	"tableplay/core/internal/plan/logical"
)

// cursor is a reader's place in the data.
type cursor struct {
	*feed
	data *data
	// line is the one that the next record starts on.
	line    int
	records int
	// recordLine is the one that the latest record starts on.
	recordLine int
	// typed says that the text is one record that was typed in, not the stream's data.
	typed bool
}

// Line implements [logical.LineReader].
func (c *cursor) Line() int { return c.recordLine }

// finish ends the reading.
func (c *cursor) finish() (bool, error) {
	c.close()
	if !c.typed {
		c.data.reading.Records = c.records
		c.data.summarise()
	}
	return false, nil
}

// stop ends the reading at a bad record.
func (c *cursor) stop(field string, t *problem) (bool, error) {
	c.close()
	if c.typed {
		return false, c.data.fail(0, field, t)
	}
	c.data.reading.Records = c.records
	return false, c.data.fail(c.line, field, t)
}

// lineReader yields each line as a string, as Flink's text sources do. A blank line counts only in data that is said to be text.
type lineReader struct{ cursor }

func (r *lineReader) Next(into *logical.Element) (bool, error) {
	for {
		rest := r.text[r.pos:]
		end := strings.IndexByte(rest, '\n')
		switch {
		case end < 0 && !r.final:
			if err := r.extend(); err != nil {
				return r.stop("", err)
			}
			continue
		case rest == "":
			return r.finish()
		case end < 0:
			end = len(rest)
		}
		r.pos += min(end+1, len(rest))
		r.recordLine = r.line
		r.line++
		if r.data.input.Read.Format != textFormat && strings.TrimSpace(rest[:end]) == "" {
			continue
		}
		r.records++
		*into = logical.Element{Value: value.String(r.keep(strings.TrimSuffix(rest[:end], "\r")))}
		return true, nil
	}
}
