package project

import (
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"tableplay/core/api"
)

// Program is a job with all that it needs.
type Program struct {
	Request api.Request
	// Paths holds the path of the job, and then that of each of the request's files. The file of values has none.
	Paths []string
	// Build is zero if no build file names a version of Flink.
	Build Build
	// LeftOut lists the files that the job names, but for which the limit on a program leaves no room.
	LeftOut []string
}

// Load reads a job, and returns it with what it needs.
func (p *Project) Load(path string) (*Program, error) {
	text, err := p.options.Read(path)
	if err != nil {
		return nil, err
	}
	return p.LoadText(path, text)
}

// LoadText is [Project.Load] for a text that has been read, or that is being edited.
func (p *Project) LoadText(path, text string) (*Program, error) {
	l := &loader{Project: p, seen: map[string]bool{absolute(path): true}, room: api.MaxProgramBytes - len(text)}
	l.program = &Program{Request: api.Request{Program: text, Language: LanguageOf(path)}, Paths: []string{path}, Build: p.builds.of(path)}
	request := &l.program.Request
	l.program.Build.apply(request)
	isCode := request.Language == api.Java || request.Language == api.Scala
	given := p.added
	if !isCode {
		given = slices.Concat(p.options.Init, given)
	}
	for _, file := range given {
		if err := l.add(file, true); err != nil {
			return nil, err
		}
	}
	job := &unit{key: absolute(path), language: api.Java}
	if isCode {
		job = readUnit(path, text)
	} else {
		job.names = classesInSQL(request.SourceFiles().Text)
		l.addValues()
	}
	p.index.resolve(job)
	return l.program, l.addNeeds(job, isCode)
}

// loader gathers the files of one program.
type loader struct {
	*Project
	program *Program
	seen    map[string]bool
	room    int
}

// addNeeds adds what a job names, then what those files name, so that the limit cuts off the remotest.
func (l *loader) addNeeds(job *unit, withResources bool) error {
	queue, queued := []*unit{job}, map[string]bool{job.key: true}
	for i := 0; i < len(queue) && len(l.program.LeftOut) == 0; i++ {
		var files []string
		if withResources { // A script would take them for its initialisation.
			files = slices.Clone(queue[i].resources)
		}
		for _, used := range queue[i].uses {
			if !queued[used.key] {
				queued[used.key] = true
				queue, files = append(queue, used), append(files, used.path)
			}
		}
		for _, file := range files {
			if err := l.add(file, false); err != nil {
				return err
			}
		}
	}
	return nil
}

// add reads a file into the request. One that was asked for is added past the limit too, which the engine then names.
func (l *loader) add(path string, askedFor bool) error {
	key := absolute(path)
	if l.seen[key] {
		return nil
	}
	l.seen[key] = true
	text, err := l.options.Read(path)
	if err != nil {
		return err
	}
	if len(text) >= l.room && !askedFor {
		l.program.LeftOut = append(l.program.LeftOut, path)
		return nil
	}
	name := filepath.Base(path)
	if _, onClassPath, found := strings.Cut(filepath.ToSlash(key), "/main/resources/"); found {
		name = onClassPath
	}
	if slices.Contains(l.options.Init, path) && LanguageOf(name) != api.SQL {
		name += ".sql"
	}
	l.addFile(path, api.File{Name: name, Text: text})
	return nil
}

func (l *loader) addFile(path string, file api.File) {
	l.room -= len(file.Text) + 1
	l.program.Paths = append(l.program.Paths, path)
	l.program.Request.Files = append(l.program.Request.Files, file)
}

// addValues adds the values that the script uses, as a file. Others stay out, since a link would give them away.
func (l *loader) addValues() {
	escape := strings.NewReplacer(`\`, `\\`, "\n", `\n`, "\r", `\r`)
	escapeName := strings.NewReplacer(`\`, `\\`, ":", `\:`, " ", `\ `)
	scripts := l.program.Request.SourceFiles().Text
	var lines strings.Builder
	for _, name := range slices.Sorted(maps.Keys(l.options.Values)) {
		if strings.Contains(scripts, "${"+name+"}") {
			value := escape.Replace(l.options.Values[name])
			if value != strings.TrimLeft(value, " \t") {
				value = `\` + value
			}
			fmt.Fprintf(&lines, "%s=%s\n", escapeName.Replace(name), value)
		}
	}
	if lines.Len() > 0 {
		l.addFile("", api.File{Name: "values.properties", Text: lines.String()})
	}
}
