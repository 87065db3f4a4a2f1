package main

import (
	"fmt"
	"io"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"tableplay/internal/check"
)

// fullText is a finding's message with its details, for the forms that have one field for both.
func (r *checkResult) fullText(job *check.Job, f check.Finding) string {
	text := strings.Join(append([]string{f.Message}, r.details(job, f)...), "\n")
	if f.Level == check.Unchecked {
		return r.say("Not checked: %s", "未检查：%s", text)
	}
	return text
}

// fromFolder returns a path with slashes, and relative to a folder if it lies in that.
func fromFolder(folder, path string) string {
	whole, _ := filepath.Abs(path)
	folder, _ = filepath.Abs(folder)
	if relative, err := filepath.Rel(folder, whole); err == nil && filepath.IsLocal(relative) {
		path = relative
	}
	return filepath.ToSlash(path)
}

// writeAnnotations prints the workflow commands of GitHub Actions, whose paths start at the repository's top.
func (r *checkResult) writeAnnotations(out io.Writer) error {
	data := strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A")
	property := strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A", ":", "%3A", ",", "%2C")
	commands := map[check.Level]string{check.Error: "error", check.Unchecked: "warning", check.Warning: "warning", check.Note: "notice"}
	var text strings.Builder
	for job, f := range check.Findings(r.Jobs) {
		if f.Silenced || r.quiet && f.Level == check.Note {
			continue
		}
		place := "file=" + property.Replace(fromFolder(os.Getenv("GITHUB_WORKSPACE"), f.Path))
		if f.Line > 0 {
			place += fmt.Sprintf(",line=%d,endLine=%d", f.Line, f.EndLine)
		}
		if f.Line > 0 && f.Line == f.EndLine { // GitHub takes columns only within one line.
			place += fmt.Sprintf(",col=%d,endColumn=%d", f.Column, f.EndColumn)
		}
		fmt.Fprintf(&text, "::%s %s,title=%s::%s\n", commands[f.Level], place, property.Replace(f.Title+" ["+f.Code+"]"), data.Replace(r.fullText(job, f)))
	}
	// The runner takes ##[ anywhere in a plain line for the start of a command, and the summary holds paths.
	_, err := io.WriteString(out, printable(text.String()+strings.ReplaceAll(r.summaryText(), "##[", "## [")))
	return err
}

// object is a JSON object of SARIF, whose many levels would each need a type.
type object = map[string]any

// writeSARIF prints a log of SARIF 2.1.0.
func (r *checkResult) writeSARIF(out io.Writer) error {
	levels := map[check.Level]string{check.Error: "error", check.Unchecked: "warning", check.Warning: "warning", check.Note: "note"}
	rules, results, ruleIndex := []object{}, []object{}, map[string]int{}
	for job, f := range check.Findings(r.Jobs) {
		if _, listed := ruleIndex[f.Code]; !listed {
			ruleIndex[f.Code] = len(rules)
			rules = append(rules, object{
				"id": f.Code, "shortDescription": sarifText(f.Title),
				"help": sarifText(r.say("`tableplay explain %s` tells more.", "`tableplay explain %s` 有更多说明。", f.Code)),
			})
		}
		result := object{
			"ruleId": f.Code, "ruleIndex": ruleIndex[f.Code], "level": levels[f.Level], "message": sarifText(r.fullText(job, f)),
			"locations": []object{sarifLocation(f.Place)}, "properties": object{"level": f.Level, "job": filepath.ToSlash(job.Path), "release": job.Release},
		}
		related := []object{}
		for i, other := range f.Related {
			location := sarifLocation(other.Place)
			location["id"], location["message"] = i, sarifText(other.Message)
			related = append(related, location)
		}
		result["relatedLocations"] = related
		if f.Silenced {
			result["suppressions"] = []object{{"kind": "inSource"}}
		}
		results = append(results, result)
	}
	return writeIndented(out, object{
		"$schema": "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json", "version": "2.1.0",
		"runs": []object{{
			"tool":       object{"driver": object{"name": "tableplay", "version": version, "rules": rules}},
			"columnKind": "unicodeCodePoints", "results": results, "properties": object{"summary": r.Summary},
		}},
	})
}

// sarifText escapes the square brackets, which would make a link of a user's text.
func sarifText(text string) object {
	return object{"text": strings.NewReplacer("](", `\](`).Replace(text)}
}

func sarifLocation(place check.Place) object {
	address := url.URL{Path: fromFolder(".", place.Path)}
	if filepath.IsAbs(filepath.FromSlash(address.Path)) {
		address.Scheme, address.Path = "file", "/"+strings.TrimPrefix(address.Path, "/")
	}
	// GitHub shows no result that lacks a line.
	region := object{"startLine": 1}
	if place.Line > 0 {
		region = object{"startLine": place.Line, "startColumn": place.Column, "endLine": place.EndLine, "endColumn": place.EndColumn}
	}
	return object{"physicalLocation": object{"artifactLocation": object{"uri": address.String()}, "region": region}}
}
