package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"tableplay/core/api"
	"tableplay/core/release"
	"tableplay/internal/charset"
	"tableplay/internal/project"
	"tableplay/internal/testcase"
)

// programFlags are the options that every command which runs a program shares.
type programFlags struct {
	projectFlags
	release, locale, table, job string
	streams, reads              []string
	options                     api.Options
	// program is the file that request read, or the text of a link.
	program *sourceFile
	// paths holds the path of each file of the request, the program's first.
	paths []string
}

func (f *programFlags) register(command *cobra.Command) {
	flags := command.Flags()
	flags.StringVar(&f.release, "flink", "", "`release` to answer as: "+release.List(release.All, "or")+" (default: the one the code was written for)")
	flags.StringArrayVar(&f.streams, "stream", nil, "give a stream variable or a table the data of a .csv, .tsv, .json, .jsonl or .txt file: `VAR=FILE`")
	flags.StringArrayVar(&f.reads, "read", nil,
		"settle how a stream is read: `VAR.KEY=VALUE`, with KEY one of "+strings.Join(readOptionNames, ", "))
	f.projectFlags.register(command)
	flags.StringVar(&f.job, "job", "", "`name` of the job, where a folder has several")
	flags.StringVar(&f.table, "table", "", "`name` of the table to run (default: result, else the last printed or converted; in a script the last query, else the last insert)")
	flags.StringVar(&f.locale, "lang", "", "`language` of explanations: en or zh (default: from LANG)")
	flags.StringVar(&f.options.TimeZone, "time-zone", "", "session time `zone`, unless the program sets one (default: the JVM's)")
	flags.StringVar(&f.options.JVMTimeZone, "jvm-time-zone", "", "the JVM's time `zone`, as -Duser.timezone sets it (default UTC)")
	flags.StringVar((*string)(&f.options.Mode), "mode", "", "runtime `mode`, streaming or batch, whatever the program says")
	flags.BoolVar(&f.options.StaysOpen, "stay-open", false, "send no final watermark, as a stream that has not ended")
	flags.BoolVar(&f.options.WatermarkAtEnd, "watermark-at-end", false, "send no watermark between records")
	_ = command.RegisterFlagCompletionFunc("flink", cobra.FixedCompletions(release.Names(release.All), cobra.ShellCompDirectiveNoFileComp))
}

// request reads the program at path: a file, a folder's job, a link, or standard input for "-". Streams are opened only when they are read.
func (f *programFlags) request(path string, stdin io.Reader) (api.Request, error) {
	// A file is read alone, unless a folder is given in which to look for what it needs.
	var within []string
	inFolder := project.IsFolder(path)
	if inFolder {
		within = []string{path}
	} else if f.job != "" {
		return api.Request{}, fmt.Errorf("--job %s picks among the jobs of a folder, and %s is no folder", f.job, path)
	}
	files, err := f.open(within...)
	if err == nil && inFolder {
		path, err = pickJob(files.Jobs(), path, f.job)
	}
	if err != nil {
		return api.Request{}, err
	}
	request, err := f.read(path, stdin)
	if err != nil {
		return request, err
	}
	loaded, err := files.LoadText(path, request.Program)
	if err != nil {
		return request, err
	}
	if !isLink(path) && (inFolder || slices.ContainsFunc(f.with, project.IsFolder)) {
		request.Release, request.BuiltFor = loaded.Request.Release, loaded.Request.BuiltFor
	}
	f.paths = slices.Concat(loaded.Paths[:1], make([]string, len(request.Files)), loaded.Paths[1:])
	request.Files = append(request.Files, loaded.Request.Files...)
	return request, f.apply(&request)
}

func (f *programFlags) read(path string, stdin io.Reader) (request api.Request, err error) {
	if isLink(path) {
		request, err = openLink(path)
		f.program = &sourceFile{path: path, text: request.Program, encoding: charset.Encoding{Name: charset.UTF8}, original: []byte(request.Program)}
		return request, err
	}
	f.program, err = readSource(path, f.encoding, stdin)
	if err != nil {
		return request, err
	}
	return api.Request{Program: f.program.text, Language: project.LanguageOf(path)}, nil
}

// apply puts the options that were given into a request.
func (f *programFlags) apply(request *api.Request) error {
	if err := checkRelease(f.release); err != nil {
		return err
	}
	request.Release = cmp.Or(f.release, request.Release)
	request.Table = cmp.Or(f.table, request.Table)
	request.Locale = cmp.Or(f.locale, environmentLocale())
	request.Options.Clock = cmp.Or(request.Options.Clock, time.Now().UnixMilli())
	request.Options.Seed = cmp.Or(request.Options.Seed, request.Options.Clock)
	request.Options.TimeZone = cmp.Or(f.options.TimeZone, request.Options.TimeZone)
	request.Options.JVMTimeZone = cmp.Or(f.options.JVMTimeZone, request.Options.JVMTimeZone)
	request.Options.Mode = cmp.Or(f.options.Mode, request.Options.Mode)
	request.Options.StaysOpen = request.Options.StaysOpen || f.options.StaysOpen
	request.Options.WatermarkAtEnd = request.Options.WatermarkAtEnd || f.options.WatermarkAtEnd
	for _, binding := range f.streams {
		if err := bindStream(request, binding); err != nil {
			return fmt.Errorf("--stream %s: %w", binding, err)
		}
	}
	for _, setting := range f.reads {
		if err := setReadOption(request, setting); err != nil {
			return fmt.Errorf("--read %s: %w", setting, err)
		}
	}
	return nil
}

func checkRelease(name string) error {
	if _, known := release.Parse(name); !known && name != "" {
		return fmt.Errorf("--flink %s: the releases are %s", name, release.List(release.All, "and"))
	}
	return nil
}

func environmentLocale() string {
	return cmp.Or(os.Getenv("LC_ALL"), os.Getenv("LC_MESSAGES"), os.Getenv("LANG"))
}

func bindStream(request *api.Request, binding string) error {
	name, path, _ := strings.Cut(binding, "=")
	if name == "" || path == "" {
		return errors.New("write it as VAR=FILE, where VAR is the stream's variable or the table's name")
	}
	open, err := dataOpener(path)
	if err != nil {
		return err
	}
	input := api.StreamInput{Name: name, Open: open, Read: api.ReadOptions{Format: testcase.FormatOf(path)}}
	if known := findStream(request, name); known != nil {
		*known = input
	} else {
		request.Streams = append(request.Streams, input)
	}
	return nil
}

func findStream(request *api.Request, name string) *api.StreamInput {
	for i := range request.Streams {
		if request.Streams[i].Name == name {
			return &request.Streams[i]
		}
	}
	return nil
}

var readOptionNames = []string{"type", "format", "delimiter", "encoding", "header", "decimal", "epoch", "dateOrder", "as"}

func setReadOption(request *api.Request, setting string) error {
	target, text, _ := strings.Cut(setting, "=")
	name, key, _ := strings.Cut(target, ".")
	input := findStream(request, name)
	if input == nil {
		return fmt.Errorf("no --stream is named %q", name)
	}
	read := &input.Read
	for i, option := range []*string{
		&input.Type, &read.Format, &read.Delimiter, &read.Encoding, &read.Header, &read.Decimal, &read.Epoch, &read.DateOrder, &read.As,
	} {
		if strings.EqualFold(key, readOptionNames[i]) {
			*option = text
			return nil
		}
	}
	return fmt.Errorf("the keys are %s", strings.Join(readOptionNames, ", "))
}
