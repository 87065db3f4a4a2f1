package sample

import (
	"tableplay/core/api"
	"tableplay/core/internal/diag"
)

// Text returns a stream's data as UTF-8 text. It stops reading once it has more than most bytes.
func Text(input api.StreamInput, most int) (string, error) {
	f, err := openFeed(&input)
	for err == nil && !f.final && len(f.text) <= most {
		err = f.extend()
	}
	if f != nil {
		f.close()
	}
	if err != nil {
		return "", diag.Invalid(diag.Say("sample-data.anywhere", "name", input.Name, "problem", err.text))
	}
	return f.text, nil
}
