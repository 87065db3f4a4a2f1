// Command prove takes what tableplay writes through real Flink: every fix that it offers for the recorded cases and
// the catalogue's examples, migrated and converted programs, and exported projects, with their tests and on a cluster.
// Each must compile, and give the rows that tableplay showed. Run it from the project's root. Flink's records are kept, so only new programs are run.
package main

import (
	"crypto/sha256"
	"flag"
	"fmt"
	"log"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/tools/txtar"

	"tableplay/conformance"
	"tableplay/core/api"
)

const casesFolder = "conformance/cases"

var (
	folder = flag.String("out", ".cache/proofs", "the `folder` for programs, records and projects")
	only   = flag.String("run", "", "export only the projects whose names hold this `text`")
	dry    = flag.Bool("n", false, "write the programs and projects, and use only the records that are there")
)

var proofs = map[string]func() (tally, error){
	"fixes":       func() (tally, error) { return provePrograms("fixes", offeredFixes) },
	"migrations":  func() (tally, error) { return provePrograms("migrations", migrations) },
	"conversions": func() (tally, error) { return provePrograms("conversions", conversions) },
	"exports":     proveExports,
	"tests":       proveTests,
	"cluster":     proveOnCluster,
}

type tally struct{ agreed, all int }

func main() {
	log.SetFlags(0)
	flag.Parse()
	names := flag.Args()
	if len(names) == 0 {
		names = slices.Sorted(maps.Keys(proofs))
	}
	if err := os.MkdirAll(*folder, 0o755); err != nil {
		log.Fatal(err)
	}
	failed := false
	for _, name := range names {
		if proofs[name] == nil {
			log.Fatalf("usage: prove [cluster] [conversions] [exports] [fixes] [migrations] [tests]; there is no %q", name)
		}
		result, err := proofs[name]()
		if err != nil {
			log.Fatal(err)
		}
		fmt.Printf("%s: %d of %d give on Flink what tableplay showed\n", name, result.agreed, result.all)
		failed = failed || result.agreed < result.all
	}
	if failed {
		os.Exit(1)
	}
}

// written is a program that tableplay wrote, and the case that it came from.
type written struct {
	origin  string
	request api.Request
}

// fileName holds a hash of the text, so that a record can never be taken for that of a changed program.
func (w written) fileName() string {
	name := fmt.Sprintf("%s-%.4x", w.origin, sha256.Sum256([]byte(w.request.Program)))
	if w.request.Language == api.Scala || w.request.Language == api.SQL {
		name += "." + string(w.request.Language)
	}
	return name
}

// dataFiles returns the sections that hold a script's data.
func (w written) dataFiles() (files []txtar.File) {
	for _, input := range w.request.Streams {
		name := strings.TrimSuffix(w.fileName(), ".sql") + "/" + input.Name + "." + input.Read.Format
		files = append(files, txtar.File{Name: name, Data: []byte(input.Text)})
	}
	return files
}

func provePrograms(topic string, write func() ([]written, error)) (result tally, err error) {
	programs, err := write()
	if err != nil {
		return result, err
	}
	byRelease, seen := map[string][]txtar.File{}, map[[2]string]bool{}
	data := map[string][]txtar.File{}
	for _, w := range programs {
		release, key := w.request.Release, [2]string{w.request.Release, w.request.Program}
		if !seen[key] && conformance.VersionFor(release, w.fileName()) != "" {
			seen[key], byRelease[release] = true, append(byRelease[release], txtar.File{Name: w.fileName(), Data: []byte(w.request.Program)})
			data[release] = append(data[release], w.dataFiles()...)
		}
	}
	for _, release := range slices.Sorted(maps.Keys(byRelease)) {
		path := filepath.Join(*folder, topic+"-for-"+strings.ReplaceAll(release, ".", "-")+".txtar")
		records, err := record(path, release, slices.Concat(byRelease[release], data[release]))
		if err != nil {
			return result, err
		}
		for _, file := range byRelease[release] {
			result.all++
			c := conformance.NewCase(topic, release+".0", string(file.Data), records[file.Name])
			c.AddData(data[release])
			if holds(c, file.Name) {
				result.agreed++
			}
		}
	}
	return result, nil
}

// holds reports whether Flink ran a program with tableplay's result, and otherwise says why not.
func holds(c conformance.Case, name string) bool {
	switch {
	case c.Want.Name == "":
		fmt.Printf("%s on %s: not recorded\n", name, c.Request.Release)
	case c.Want.Error != nil:
		fmt.Printf("%s on %s: Flink rejects it: %.300s\n", name, c.Request.Release, c.Want.Error.Message)
	default:
		c.Want.Compare = modeOf(c)
		difference := c.Check()
		if difference == nil {
			return true
		}
		fmt.Printf("%s on %s: %s\n", name, c.Request.Release, difference)
	}
	return false
}

var (
	readsClock   = regexp.MustCompile(`(?i)proctime`)
	hasTwoInputs = regexp.MustCompile(`(?i)join|union`)
)

// modeOf returns what must be equal. A program that was written to fail does not say that its clock or its inputs race.
func modeOf(c conformance.Case) string {
	showsTime := slices.ContainsFunc(c.Want.Schema, func(column api.Column) bool { return strings.Contains(column.Type, "TIMESTAMP") })
	switch {
	case showsTime && readsClock.MatchString(c.Request.Program):
		return "schema"
	case c.Want.Compare == "changelog" && hasTwoInputs.MatchString(c.Request.Program):
		return "final"
	}
	return c.Want.Compare
}

// record saves programs at path, and returns Flink's records of them by name.
func record(path, release string, files []txtar.File) (map[string]conformance.Record, error) {
	if err := os.WriteFile(path, txtar.Format(&txtar.Archive{Files: files}), 0o644); err != nil {
		return nil, err
	}
	if err := conformance.Update(path, release, func(_ string, recorded bool) bool { return !recorded && !*dry }); err != nil {
		return nil, err
	}
	records := map[string]conformance.Record{}
	results, _ := filepath.Glob(conformance.ResultsPath(path, "*"))
	for _, file := range results {
		lines, err := conformance.ReadLines[conformance.Record](file)
		if err != nil {
			return nil, err
		}
		for _, line := range lines {
			records[line.Name] = line
		}
	}
	return records, nil
}
