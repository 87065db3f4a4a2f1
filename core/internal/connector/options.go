package connector

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"tableplay/core/internal/plan/logical"
	"tableplay/grammar/source"
)

// Options are the WITH clause of a table, by key.
type Options map[string]Option

// Option is a value, with the places in the program where it and its key are written, if they are.
type Option struct {
	Value           string
	KeyRange, Range source.Range
}

func (o Options) first(key, otherKey string) string { return cmp.Or(o[key].Value, o[otherKey].Value) }

// ConnectorName returns the connector as the options name it, or "".
func (o Options) ConnectorName() string { return o.first("connector", "connector.type") }

// SourceMode returns the changes that reading the table gives.
func (o Options) SourceMode(hasKey bool) logical.ChangelogMode {
	switch c := o.Connector(); {
	case c.ReadsUpserts && hasKey:
		return logical.Upsert
	case c.ReadsChanges || o.formatEncodesChanges():
		return logical.AllChanges
	}
	return logical.InsertOnly
}

// SinkMode returns the changes that writing the table takes; 0 if it takes all, or that is not known.
func (o Options) SinkMode(hasKey bool) logical.ChangelogMode {
	switch c := o.Connector(); {
	case o["update-mode"].Value == "append", c.Appends && !o.formatEncodesChanges():
		return logical.InsertOnly
	case c.WritesUpserts && hasKey:
		return logical.Upsert
	}
	return 0
}

// Rows returns the source's rows as CSV with a header, if the options fix them. Otherwise it is empty.
func (o Options) Rows(columns []string) string {
	if rows := o.Connector().rows; rows != nil {
		return rows(o, columns)
	}
	return ""
}

// String lists the options as Flink's messages do, with secrets hidden.
func (o Options) String() string {
	var lines []string
	for key, option := range o {
		if strings.Contains(key, "password") || strings.Contains(key, "secret") {
			option.Value = "******"
		}
		lines = append(lines, "'"+key+"'='"+option.Value+"'")
	}
	slices.Sort(lines)
	return strings.Join(lines, "\n")
}

// sequences gives the rows of a datagen table whose every field counts up, since those are not random.
func sequences(o Options, columns []string) string {
	const mostRows = 1000
	rows, err := strconv.ParseInt(o["number-of-rows"].Value, 10, 64)
	if err != nil {
		rows = mostRows + 1
	}
	var starts []int64
	for _, name := range columns {
		start, badStart := strconv.ParseInt(o["fields."+name+".start"].Value, 10, 32)
		end, badEnd := strconv.ParseInt(o["fields."+name+".end"].Value, 10, 32)
		if o["fields."+name+".kind"].Value != "sequence" || badStart != nil || badEnd != nil {
			return ""
		}
		starts, rows = append(starts, start), min(rows, end-start+1)
	}
	if rows > mostRows {
		return ""
	}
	lines, values := []string{strings.Join(columns, ",")}, make([]string, len(starts))
	for row := range rows {
		for i, start := range starts {
			values[i] = strconv.FormatInt(start+row, 10)
		}
		lines = append(lines, strings.Join(values, ","))
	}
	return strings.Join(lines, "\n")
}
