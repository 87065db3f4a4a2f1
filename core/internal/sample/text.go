package sample

import (
	"tableplay/core/api"
	"tableplay/core/internal/diag"
)

// Text returns a stream's data as UTF-8 text. It stops reading once it has more than most bytes.
func Text(input api.StreamInput, most int) (string, error) {
	f, err := openFeed(&input)
	if err == nil {
		defer f.close()
		err = f.fill(most)
	}
	if err != nil {
		return "", diag.Invalid(err.sentence(input.Name, err.linesAhead, ""))
	}
	return f.text, nil
}
