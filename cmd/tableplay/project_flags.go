package main

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"tableplay/internal/project"
)

// projectFlags say what goes with a job, for every command that reads one.
type projectFlags struct {
	with, init, values []string
	encoding           string
}

func (f *projectFlags) register(command *cobra.Command) {
	flags := command.Flags()
	flags.StringArrayVar(&f.with, "with", nil, "add a source file, such as an element class, or look for classes and resources in a folder: `PATH`")
	flags.StringArrayVar(&f.init, "init", nil, "run the statements of `FILE` before a script, as the SQL client's -i does")
	flags.StringArrayVar(&f.values, "var", nil, "give a script's ${NAME} a value: `NAME=VALUE`; --with takes a .properties file of them")
	registerEncoding(command, &f.encoding)
}

func (f *projectFlags) open(paths ...string) (*project.Project, error) {
	options, err := f.options()
	if err != nil {
		return nil, err
	}
	return project.Open(paths, options)
}

func (f *projectFlags) options() (project.Options, error) {
	options := project.Options{With: f.with, Init: f.init, Values: map[string]string{}}
	options.Read = func(path string) (string, error) {
		file, err := readSource(path, f.encoding, nil)
		if err != nil {
			return "", err
		}
		return file.text, nil
	}
	for _, setting := range f.values {
		name, value, hasValue := strings.Cut(setting, "=")
		if name == "" || !hasValue {
			return options, fmt.Errorf("--var %s: write it as NAME=VALUE", setting)
		}
		options.Values[name] = value
	}
	return options, nil
}

func noJobIn(folder string) error {
	return fmt.Errorf("there is no job in %s: no .sql script, and no Java or Scala code that uses a table environment", folder)
}

// pickJob returns the path of a folder's one job, or of the one that has a name.
func pickJob(jobs []project.Job, folder, name string) (string, error) {
	if len(jobs) == 0 {
		return "", noJobIn(folder)
	}
	fitting := slices.DeleteFunc(slices.Clone(jobs), func(job project.Job) bool {
		path := "/" + filepath.ToSlash(job.Path)
		end := "/" + filepath.ToSlash(filepath.Clean(name))
		return name == "" && !job.Main || name != "" && !strings.HasSuffix(path, end) && !strings.HasSuffix(path, end+filepath.Ext(path))
	})
	if len(fitting) == 1 {
		return fitting[0].Path, nil
	}
	problem := fmt.Sprintf("%s has %d jobs", folder, len(fitting))
	switch {
	case len(fitting) == 0 && name != "":
		problem, fitting = fmt.Sprintf("%s has no job named %s", folder, name), jobs
	case len(fitting) == 0:
		problem, fitting = folder+" has no job with a main method", jobs
	}
	var list strings.Builder
	for _, job := range fitting {
		list.WriteString("\n  " + printable(job.Path))
	}
	return "", fmt.Errorf("%s; pick one with --job, by its name or the end of its path:%s", problem, list.String())
}
