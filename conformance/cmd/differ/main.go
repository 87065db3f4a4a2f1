// Command differ runs random programs on real Flink and on tableplay, and shrinks those on which they disagree.
// Run it from the project's root. Flink's records are kept, so a second run with the same seeds needs no Java.
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/tools/txtar"

	"tableplay/conformance"
	"tableplay/conformance/generate"
)

var (
	first   = flag.Uint64("seed", 1, "the first `seed`")
	count   = flag.Uint64("count", 200, "how many programs to run")
	release = flag.String("flink", "2.2", "the `release`")
	scripts = flag.Bool("scripts", false, "write SQL scripts instead of Java")
	batch   = flag.Bool("batch", false, "write SQL scripts in batch mode")
	shrinks = flag.Int("shrink", 10, "how many disagreements to shrink")
	folder  = flag.String("out", ".cache/generated", "the `folder` for programs and records")
)

func main() {
	log.SetFlags(0)
	flag.Parse()
	if err := run(); err != nil {
		log.Fatal(err)
	}
}

func newProgram(seed uint64, pruned ...generate.Part) generate.Program {
	if *batch {
		return generate.NewBatch(seed, pruned...)
	}
	if *scripts {
		return generate.NewScript(seed, pruned...)
	}
	return generate.New(seed, pruned...)
}

func nameOf(p generate.Program) string { return fmt.Sprintf("%s-%d", p.Family, p.Seed) }

// sections returns a program under a name, and after it its data.
func sections(name string, p generate.Program) []txtar.File {
	files := []txtar.File{{Name: name, Data: []byte(p.Text)}}
	if p.IsScript {
		files[0].Name += ".sql"
	}
	for _, file := range p.Files {
		files = append(files, txtar.File{Name: name + "/" + file.Name, Data: []byte(file.Text)})
	}
	return files
}

func pathOf(topic string) string { return filepath.Join(*folder, *release, topic+".txtar") }

func run() error {
	programs := map[string]generate.Program{}
	var files []txtar.File
	for seed := *first; seed < *first+*count; seed++ {
		program := newProgram(seed)
		own := sections(nameOf(program), program)
		programs[own[0].Name], files = program, append(files, own...)
	}
	topic := "seeds"
	if *batch {
		topic = "batch"
	} else if *scripts {
		topic = "scripts"
	}
	path := pathOf(fmt.Sprintf("%s-%d-%d", topic, *first, *first+*count-1))
	cases, err := record(path, files)
	if err != nil {
		return err
	}
	var disagreements []*disagreement
	for _, c := range cases {
		if difference := c.Check(); difference != nil {
			disagreements = append(disagreements, &disagreement{program: programs[c.Want.Name], kind: difference.Kind})
		}
	}
	agreed := len(cases) - len(disagreements)
	fmt.Printf("%d of %d programs agree on %s (%.1f%%): %s\n", agreed, len(cases), *release, 100*float64(agreed)/float64(len(cases)), path)
	if disagreements = disagreements[:min(len(disagreements), *shrinks)]; len(disagreements) == 0 {
		return nil
	}
	if err := shrink(disagreements); err != nil {
		return err
	}
	return showShrunk(disagreements)
}

func showShrunk(disagreements []*disagreement) error {
	var files []txtar.File
	for _, d := range disagreements {
		files = append(files, sections(nameOf(d.program), d.program)...)
	}
	path := pathOf("shrunk")
	cases, err := record(path, files)
	for _, c := range cases {
		if difference := c.Check(); difference != nil {
			fmt.Printf("\n-- %s --\n%s", c.Want.Name, c.Request.Program)
			for _, stream := range c.Request.Streams {
				fmt.Printf("-- data of %s --\n%s", stream.Name, stream.Text)
			}
			fmt.Println(difference)
		}
	}
	fmt.Printf("\nThese cases, with Flink's records, are in %s.\n", path)
	return err
}

// record saves the programs at path, and returns their cases. Flink is asked about those that are new or changed.
func record(path string, files []txtar.File) ([]conformance.Case, error) {
	unchanged := map[string]bool{}
	if old, err := txtar.ParseFile(path); err == nil {
		texts := map[string]string{}
		for _, file := range old.Files {
			texts[file.Name] = string(file.Data)
		}
		for _, file := range files {
			same := texts[file.Name] == string(file.Data)
			if script, _, isData := strings.Cut(file.Name, "/"); isData {
				unchanged[script+".sql"] = unchanged[script+".sql"] && same
			} else {
				unchanged[file.Name] = same
			}
		}
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return nil, err
	}
	if err := os.WriteFile(path, txtar.Format(&txtar.Archive{Files: files}), 0o644); err != nil {
		return nil, err
	}
	if err := conformance.Update(path, *release, func(name string, recorded bool) bool { return !recorded || !unchanged[name] }); err != nil {
		return nil, err
	}
	return conformance.Load(path)
}
