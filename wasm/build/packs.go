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
// It returns the overlay, a file in scratch, under which the engine embeds only the English sentences.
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
	messages, replacements := map[string][]byte{}, map[string]string{}
	for _, path := range paths {
		name := filepath.Base(path)
		if messages[name], err = os.ReadFile(path); err != nil {
			return "", err
		}
		replacements[path] = filepath.Join(scratch, name)
		if err := os.WriteFile(replacements[path], englishSentences(messages[name]), 0o600); err != nil {
			return "", err
		}
	}
	overlay = filepath.Join(scratch, "overlay.json")
	for path, content := range map[string]any{
		filepath.Join(folder, "zones.json"): rules, filepath.Join(folder, "messages.json"): messages, overlay: map[string]any{"Replace": replacements},
	} {
		text, _ := json.Marshal(content) // maps of strings and bytes always can be
		if err := os.WriteFile(path, text, 0o644); err != nil {
			return "", err
		}
	}
	return overlay, nil
}

// onlyForLookUp matches the lines of an entry that only the look-up of errors reads.
var onlyForLookUp = regexp.MustCompile(`(?m)^(match|about):.*\n(?:[ \t].*\n)*`)

func englishSentences(entry []byte) []byte {
	archive := txtar.Parse(entry)
	archive.Files = slices.DeleteFunc(archive.Files, func(section txtar.File) bool { return section.Name != "en" })
	return onlyForLookUp.ReplaceAll(txtar.Format(archive), nil)
}
