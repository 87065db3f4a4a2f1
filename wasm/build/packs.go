package main

import (
	"archive/zip"
	"encoding/json"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/tools/txtar"
)

// writePacks writes to a folder what the browser's engine loads on demand: see package internal/pack.
// It returns the overlay, a file in scratch, under which the engine embeds only the everyday phrases and the entries' headers.
func writePacks(folder, scratch string) (overlay string, err error) {
	places, err := exec.Command("go", "list", "-f", "{{.Dir}}", "time", "tableplay/core/internal/diag/messages").Output()
	if err != nil {
		return "", err
	}
	timeFolder, messagesFolder, _ := strings.Cut(strings.TrimSpace(string(places)), "\n")
	zones, err := zip.OpenReader(filepath.Join(timeFolder, "../../lib/time/zoneinfo.zip"))
	if err != nil {
		return "", err
	}
	defer func() { _ = zones.Close() }()
	rules := map[string][]byte{}
	for _, file := range zones.File {
		if rules[file.Name], err = fs.ReadFile(zones, file.Name); err != nil {
			return "", err
		}
	}
	paths, _ := filepath.Glob(filepath.Join(messagesFolder, "*", "*.txtar"))
	messages, english, replacements := map[string]string{}, map[string]string{}, map[string]string{}
	for _, path := range paths {
		text, err := os.ReadFile(path)
		if err != nil {
			return "", err
		}
		name, embedded := filepath.Base(path), englishSentences(text)
		messages[name], replacements[path] = string(text), filepath.Join(scratch, name)
		if !slices.Contains(everydayPhrases, strings.TrimSuffix(name, ".txtar")) {
			english[name], embedded = string(embedded), txtar.Parse(embedded).Comment
		}
		if err := os.WriteFile(replacements[path], embedded, 0o600); err != nil {
			return "", err
		}
	}
	templates := map[string]string{}
	paths, _ = filepath.Glob(filepath.Join(messagesFolder, "../../tool/export/template/*"))
	for _, path := range paths {
		text, err := os.ReadFile(path)
		if err != nil {
			return "", err
		}
		templates[filepath.Base(path)] = string(text)
	}
	overlay = filepath.Join(scratch, "overlay.json")
	for path, content := range map[string]any{
		filepath.Join(folder, "zones.json"): rules, filepath.Join(folder, "messages.json"): messages,
		filepath.Join(folder, "english.json"): english, filepath.Join(folder, "templates.json"): templates,
		overlay: map[string]any{"Replace": replacements},
	} {
		text, _ := json.Marshal(content) // maps of strings and bytes always can be
		if err := os.WriteFile(path, text, 0o644); err != nil {
			return "", err
		}
	}
	return overlay, nil
}

// everydayPhrases are those that an answer with nothing to explain may need.
var everydayPhrases = []string{
	"assumed", "connector", "console", "detect", "list", "mode", "pattern", "release", "running", "script", "setup", "sql", "table-mapping", "table-setup",
}

// onlyForLookUp matches the lines of an entry that only the look-up of errors reads.
var onlyForLookUp = regexp.MustCompile(`(?m)^(match|about):.*\n(?:[ \t].*\n)*`)

func englishSentences(entry []byte) []byte {
	archive := txtar.Parse(entry)
	archive.Files = slices.DeleteFunc(archive.Files, func(section txtar.File) bool { return section.Name != "en" })
	return onlyForLookUp.ReplaceAll(txtar.Format(archive), nil)
}
