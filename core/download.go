package core

import (
	"errors"
	"fmt"
	"strings"

	"tableplay/core/api"
	"tableplay/core/internal/sample"
	"tableplay/internal/charset"
)

// Download returns a program's whole result as CSV or JSON Lines.
func Download(request api.DownloadRequest) (api.Download, error) {
	if request.Format != "csv" && request.Format != "jsonl" {
		return api.Download{}, fmt.Errorf("the formats are csv and jsonl, not %q", request.Format)
	}
	whole := request.Request
	whole.MaxRows, whole.Detail, whole.Trace, whole.Inspect, whole.SkipFixes = 0, request.Final, false, nil, true
	answer := Run(whole)
	if answer.Outcome != api.Ran {
		return api.Download{}, errors.New(answer.Diagnostics[0].Message)
	}
	changes := answer.Rows
	if request.Final {
		changes = nil
		for _, row := range answer.Final {
			changes = append(changes, api.Change{Values: row})
		}
	}
	var text strings.Builder
	if request.Format == "csv" {
		// Without the mark, Excel reads the file in the system's legacy encoding.
		text.WriteString(charset.Mark)
	}
	writer := sample.NewWriter(&text, request.Format, answer.Schema, !request.Final)
	for _, change := range changes {
		if err := writer.Write(change.Kind, change.Values); err != nil {
			return api.Download{}, err
		}
	}
	err := writer.Flush()
	return api.Download{Text: text.String()}, err
}
