package sample

import "tableplay/core/internal/plan/logical"

// parseTyped reads one record of live input. What is wrong with it is no problem of the stream's data, so the box does not list it.
func (d *data) parseTyped(text string) (logical.Element, error) {
	problems := d.reading.Problems
	element, err := d.parse(text)
	d.reading.Problems = problems
	return element, err
}
