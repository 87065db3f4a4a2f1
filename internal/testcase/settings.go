package testcase

import (
	"cmp"
	"encoding/json"
	"errors"
	"maps"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"tableplay/core/api"
)

// settingsFile cannot be the data of a source, since "case" is a keyword in SQL, Java and Scala.
const settingsFile = "case.json"

// Processing time starts at 2025-01-01 00:00 UTC and random numbers have one seed, so that every run of a case is the same.
const (
	defaultClock = 1_735_689_600_000
	defaultSeed  = 1
)

// settings is the content of case.json.
type settings struct {
	api.Options
	// Clock hides that of Options, so that it can be written as a timestamp.
	Clock json.RawMessage `json:"clock"`
	Flink string          `json:"flink"`
	// With lists further files of the program, from its folder.
	With []string `json:"with"`
	Read map[string]struct {
		api.ReadOptions
		Type string `json:"type"`
	} `json:"read"`
	Events []event `json:"events"`
}

// event has a record, a watermark or the end. Wait moves the clock: by itself, or before a record.
type event struct {
	Source    string          `json:"source"`
	Record    json.RawMessage `json:"record"`
	Watermark json.RawMessage `json:"watermark"`
	Wait      string          `json:"wait"`
	End       bool            `json:"end"`
}

func (c *Case) readSettings(programFolder string) *Text {
	text, problem := readText(filepath.Join(c.Folder, settingsFile))
	if problem != nil {
		return problem
	}
	s := settings{Options: c.Request.Options}
	if problem := decodeStrictly(text, &s); problem != nil {
		return problem
	}
	if s.Clock != nil {
		s.Options.Clock, problem = millisOf(s.Clock)
	}
	c.Request.Options, c.Request.Release = s.Options, cmp.Or(s.Flink, c.Request.Release)
	for i, written := range s.Events {
		if problem := c.addEvent(written); problem != nil {
			return Say("event %d: %s", "第 %d 个事件：%s", i+1, problem)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(s.Read)) {
		input, read := c.stream(name), s.Read[name]
		if input == nil {
			return Say("`read` names `%s`, which has no data in this case.", "`read` 中的 `%s` 在这个用例里没有数据。", name)
		}
		read.Format = cmp.Or(read.Format, input.Read.Format)
		input.Read, input.Type = read.ReadOptions, read.Type
	}
	for _, name := range s.Order {
		c.mentions = append(c.mentions, mention{name, settingsFile})
	}
	return cmp.Or(problem, c.addProgramFiles(programFolder, s.With))
}

func decodeStrictly(text string, into *settings) *Text {
	// Unmarshal alone would pass over a misspelt key, and the decoder alone over what follows the object.
	err := json.Unmarshal([]byte(text), new(json.RawMessage))
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return Say("line %d is not JSON: %v", "第 %d 行不是 JSON：%v", 1+strings.Count(text[:max(syntax.Offset-1, 0)], "\n"), err)
	}
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.DisallowUnknownFields()
	err = decoder.Decode(into)
	if mistyped, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return Say("`%s` cannot be a JSON %s.", "`%s` 不能是 JSON 的 %s。", cmp.Or(strings.TrimPrefix(mistyped.Field, "Options."), settingsFile), mistyped.Value)
	}
	if err != nil {
		return verbatim(strings.TrimPrefix(err.Error(), "json: "))
	}
	return nil
}

func (c *Case) addProgramFiles(folder string, names []string) *Text {
	c.Request.Files = slices.Clip(c.Request.Files) // Other cases share the list.
	for _, name := range names {
		if !filepath.IsLocal(name) || !slices.Contains([]string{".sql", ".properties", ".java", ".scala"}, filepath.Ext(name)) {
			return Say("`with` takes .sql, .properties, .java and .scala files in the program's folder or below it, and not %s.",
				"`with` 只接受程序所在文件夹及其子文件夹中的 .sql、.properties、.java 和 .scala 文件，不接受 %s。", name)
		}
		text, problem := readText(filepath.Join(folder, name))
		if problem != nil {
			return problem
		}
		if !slices.ContainsFunc(c.Request.Files, func(file api.File) bool { return file.Text == text }) {
			c.Request.Files = append(c.Request.Files, api.File{Name: filepath.ToSlash(name), Text: text})
		}
	}
	return nil
}

func (c *Case) addEvent(written event) (problem *Text) {
	wait, err := time.ParseDuration(cmp.Or(strings.ReplaceAll(written.Wait, " ", ""), "0"))
	if err != nil || wait < 0 {
		return Say("`wait` takes a length of time such as \"250ms\", \"10s\" or \"1h30m\", and not %q.",
			"`wait` 应为一段时间，如 \"250ms\"、\"10s\" 或 \"1h30m\"，而不是 %q。", written.Wait)
	}
	e := api.Event{Stream: written.Source, Millis: wait.Milliseconds()}
	hasRecord, hasWatermark, waits := written.Record != nil, written.Watermark != nil, written.Wait != ""
	switch {
	case hasRecord && written.Source != "" && !hasWatermark && !written.End:
		e.Kind, e.Text = api.RecordEvent, textOf(written.Record)
		// A source that only events feed starts empty, and not with made-up records.
		if c.stream(e.Stream) == nil {
			c.Request.Streams = append(c.Request.Streams, api.StreamInput{Name: e.Stream})
		}
	case hasWatermark && !hasRecord && !waits && !written.End:
		e.Kind = api.WatermarkEvent
		e.Millis, problem = millisOf(written.Watermark)
	case waits && !hasRecord && !hasWatermark && !written.End:
		e.Kind = api.ClockEvent
	case written.End && !hasRecord && !hasWatermark && !waits:
		e.Kind = api.EndEvent
	default:
		return Say("An event is a `record` with its `source`, a `watermark`, a `wait` or the `end`.",
			"事件应为带 `source` 的 `record`、`watermark`、`wait` 或 `end` 中的一种。")
	}
	if e.Stream != "" {
		c.mentions = append(c.mentions, mention{e.Stream, settingsFile})
	}
	c.Request.Events = append(c.Request.Events, e)
	return problem
}

// textOf returns the content of a JSON string, and any other value as it is written, on one line.
func textOf(written json.RawMessage) (text string) {
	if json.Unmarshal(written, &text) != nil {
		compact, _ := json.Marshal(written)
		return string(compact)
	}
	return text
}

// millisOf reads milliseconds since 1970, or a timestamp, which is in UTC unless it has an offset.
func millisOf(written json.RawMessage) (int64, *Text) {
	text := textOf(written)
	if millis, err := strconv.ParseInt(text, 10, 64); err == nil {
		return millis, nil
	}
	if at, _, ok := parseTimestamp(text); ok {
		return at.UnixMilli(), nil
	}
	return 0, Say("%s is neither a timestamp such as \"2025-01-01 10:00:00\" nor milliseconds since 1970.",
		"%s 既不是 \"2025-01-01 10:00:00\" 这样的时间戳，也不是自 1970 年起的毫秒数。", string(written))
}
