package project

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"tableplay/core/release"
)

// Outdated is a line of a build file that does not fit a release. It has either an older Version of Flink or an Artifact that is gone.
type Outdated struct {
	File              string
	Line              int
	Version, Artifact string
}

const (
	// In 1.15 the Java modules lost their Scala suffix, and the Blink planner its name.
	goneBy1_20 = `flink-table-\w+-blink[\w.${}]*|flink-(?:streaming-java|clients|table-api-java-bridge|cep|runtime-web|statebackend-rocksdb|connector-[\w.-]+?)_[\w.${}]+`
	goneBy2    = `|flink-(?:java|streaming-scala)(?:_[\w.${}]+)?`
)

var buildComment = regexp.MustCompile(`(?s:<!--.*?-->)|(?m:^[ \t]*(?://|#).*)`)

// OutdatedLines returns what must change for a release in the builds that some files lie in.
func OutdatedLines(paths []string, target release.Release) (found []Outdated) {
	all := newBuilds()
	versions := map[string][]string{}
	var files []string
	for _, path := range paths {
		innermost := all.moduleOf(filepath.Dir(absolute(path)))
		builds := []Build{all.of(path)}
		for m := innermost; m != nil; m = m.parent {
			for _, written := range m.versions {
				builds = append(builds, Build{File: written.File}, innermost.expand(written))
			}
		}
		for _, build := range builds {
			if build.File != "" && !slices.Contains(files, build.File) {
				files = append(files, build.File)
			}
			if build.Version != "" && rank(build.Version) < rank(target.String()) && !slices.Contains(versions[build.File], build.Version) {
				versions[build.File] = append(versions[build.File], build.Version)
			}
		}
	}
	gone := goneBy1_20
	if !target.Has(release.LegacyStreamAPI) {
		gone += goneBy2
	}
	artifact := regexp.MustCompile(`(` + gone + `)(?:[^\w.${}-]|$)`)
	for _, file := range files {
		found = append(found, outdatedIn(file, versions[file], artifact)...)
	}
	return found
}

var dottedNumber = regexp.MustCompile(`\d+(?:\.\d+)+`)

func outdatedIn(file string, versions []string, artifact *regexp.Regexp) (found []Outdated) {
	data, _ := os.ReadFile(file) // It has just been read.
	text := buildComment.ReplaceAllStringFunc(string(data), func(comment string) string { return strings.Repeat("\n", strings.Count(comment, "\n")) })
	if relative, err := filepath.Rel(absolute("."), file); err == nil && filepath.IsLocal(relative) {
		file = relative
	}
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		if match := artifact.FindStringSubmatch(line); match != nil {
			found = append(found, Outdated{File: file, Line: i + 1, Artifact: match[1]})
		}
		// Another library may have the same number. In a POM, the artifact stands just above its version.
		namesFlink := strings.Contains(strings.ToLower(strings.Join(lines[max(0, i-2):i+1], "")), "flink")
		for _, number := range dottedNumber.FindAllString(line, -1) {
			if namesFlink && slices.Contains(versions, number) {
				found = append(found, Outdated{File: file, Line: i + 1, Version: number})
			}
		}
	}
	return found
}
