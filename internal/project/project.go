// Package project finds the jobs in folders, and makes the request of each: the job's file, with the classes and
// resources that it needs and the release that its build names. It is for the command line, and reads the disk.
//
// [Open] lists the files, [Project.Jobs] says which are jobs, and [Project.Load] makes a request.
package project

import (
	"cmp"
	"iter"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"tableplay/core/api"
)

// Options say what goes with the jobs.
type Options struct {
	// Read returns a file's text. An editor can answer with what is not saved yet.
	Read func(path string) (string, error)
	// With lists files that every job gets, and folders in which classes and resources are also looked for.
	With []string
	// Init lists the scripts that run before each script, as with the SQL client's -i.
	Init []string
	// Values are those of a script's ${name}.
	Values map[string]string
}

// Project is the files under some paths. Once it is open, several goroutines may use it.
type Project struct {
	options Options
	// listed holds the files under the paths, in order. Those that were themselves given are named.
	listed []string
	named  map[string]bool
	// added are the files of Options.With.
	added  []string
	index  *index
	builds *builds
}

// Open lists the files under paths. Classes and resources are also looked for in the Maven, Gradle or sbt build that a path lies in.
func Open(paths []string, options Options) (*Project, error) {
	p := &Project{options: options, named: map[string]bool{}, builds: newBuilds()}
	var err error
	p.listed, err = List(paths, isProgram)
	if err != nil {
		return nil, err
	}
	var folders []string
	for _, path := range paths {
		if IsFolder(path) {
			folders = append(folders, path)
		} else {
			p.named[filepath.Clean(path)] = true
		}
		if root := p.builds.rootOf(path); root != "" {
			folders = append(folders, root)
		}
	}
	for _, path := range options.With {
		if IsFolder(path) {
			folders = append(folders, path)
		} else {
			p.added = append(p.added, path)
		}
	}
	slices.Sort(folders)
	around, err := List(slices.Compact(folders), func(path string) bool { return isProgram(path) || isResource(path) })
	if err != nil {
		return nil, err
	}
	p.index = newIndex(slices.Concat(p.listed, around), p.textToIndex)
	return p, nil
}

// textToIndex takes a file in an unknown encoding as it is, since the names in it are ASCII. Loading it gives the error.
func (p *Project) textToIndex(path string) string {
	text, err := p.options.Read(path)
	if err != nil {
		if info, _ := os.Stat(path); info != nil && info.Mode().IsRegular() && info.Size() <= api.MaxProgramBytes {
			data, _ := os.ReadFile(path)
			return string(data)
		}
	}
	return text
}

// Job is a file that can be run.
type Job struct {
	Path string
	// Main is false for code that builds tables, but that no main method reaches.
	Main bool
}

// Name returns the file's name without its extension.
func (j Job) Name() string { return strings.TrimSuffix(filepath.Base(j.Path), filepath.Ext(j.Path)) }

// Jobs returns, in the order of their paths, the files that were named, the scripts that no job loads, and the Java and
// Scala files from which the Table API is reached.
func (p *Project) Jobs() []Job {
	isPart := map[string]bool{}
	for _, path := range slices.Concat(p.options.Init, p.added) {
		isPart[absolute(path)] = true
	}
	var needed []*unit
	for _, u := range p.index.units {
		if u.reachesTables {
			needed = append(needed, u)
		}
	}
	// What only other code names, such as a tool that copies a script, is still a job of its own.
	for i := 0; i < len(needed); i++ {
		for _, used := range needed[i].uses {
			if !isPart[used.key] && !used.reachesTables {
				needed = append(needed, used)
			}
			isPart[used.key] = true
		}
		for _, resource := range needed[i].resources {
			isPart[absolute(resource)] = true
		}
	}
	var jobs []Job
	for _, path := range p.listed {
		key := absolute(path)
		switch u := p.index.byPath[key]; {
		case p.named[path], u == nil && !isPart[key], u != nil && u.hasMain && u.reachesTables:
			jobs = append(jobs, Job{Path: path, Main: true})
		case u != nil && u.buildsTables && !isPart[key]:
			jobs = append(jobs, Job{Path: path, Main: u.pkg == ""})
		}
	}
	return jobs
}

// Scripts yields the path and the text of each .sql file that is under the paths or in their build.
func (p *Project) Scripts() iter.Seq2[string, string] {
	return func(yield func(string, string) bool) {
		for _, path := range p.index.scripts {
			if !yield(path, p.textToIndex(path)) {
				return
			}
		}
	}
}

// LanguageOf returns the language that a file's name shows, if it shows one.
func LanguageOf(path string) api.Language {
	return map[string]api.Language{".java": api.Java, ".scala": api.Scala, ".sql": api.SQL}[strings.ToLower(filepath.Ext(path))]
}

func isProgram(path string) bool { return LanguageOf(path) != "" }

func isResource(path string) bool { return api.File{Name: path}.IsResource() }

// absolute returns the one spelling of a path by which files are told apart.
func absolute(path string) string {
	whole, _ := filepath.Abs(path)
	return cmp.Or(whole, path)
}
