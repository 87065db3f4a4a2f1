// Command compare prints where tableplay disagrees with Flink's records. Run it from the project's root.
//
//	compare [-flink RELEASE] [-run REGEX] [-known] [-show | -quiet] [TOPIC | FILE.txtar]...
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"tableplay/conformance"
)

const casesFolder = "conformance/cases"

var (
	release = flag.String("flink", "", "only these `releases`, such as 2.2 or 2.2,1.20")
	pattern = flag.String("run", "", "only cases whose name matches this `regexp`")
	show    = flag.Bool("show", false, "print each differing program, and the answers in full")
	quiet   = flag.Bool("quiet", false, "print only the counts")
	known   = flag.Bool("known", false, "also print the known differences")
)

func main() {
	log.SetFlags(0)
	flag.Parse()
	only, err := regexp.Compile(*pattern)
	if err != nil {
		log.Fatal(err)
	}
	cases, err := load(flag.Args())
	if err != nil {
		log.Fatal(err)
	}
	cases = slices.DeleteFunc(cases, func(c conformance.Case) bool {
		return !only.MatchString(c.Want.Name) || *release != "" && !strings.Contains(*release, c.Request.Release)
	})
	if len(cases) == 0 {
		log.Fatal("no recorded case matches")
	}
	if report(cases) > 0 {
		os.Exit(1)
	}
}

func load(topics []string) ([]conformance.Case, error) {
	if len(topics) == 0 {
		return conformance.LoadAll(casesFolder)
	}
	var cases []conformance.Case
	for _, topic := range topics {
		read, path := conformance.Load, topic
		if topic == conformance.PastesTopic {
			read, path = conformance.LoadPastes, filepath.Join(casesFolder, topic)
		} else if !strings.HasSuffix(topic, ".txtar") {
			path = filepath.Join(casesFolder, topic+".txtar")
		}
		more, err := read(path)
		if err != nil {
			return nil, err
		}
		cases = append(cases, more...)
	}
	return cases, nil
}

type tally struct{ agreed, listed, total int }

func (t *tally) String() string {
	return fmt.Sprintf("%d/%d (%.1f%%), %d known", t.agreed, t.total, 100*float64(t.agreed)/float64(t.total), t.listed)
}

// report prints the differences and the counts, and returns how many differences are not known ones.
func report(cases []conformance.Case) int {
	reasons := conformance.KnownDifferences()
	var titles []string
	all, tallies, printed := &tally{}, map[string]*tally{}, map[string]bool{}
	for _, c := range cases {
		title := c.Topic + " on " + c.Request.Release
		if tallies[title] == nil {
			titles, tallies[title] = append(titles, title), &tally{}
		}
		difference, listed := c.Check(), reasons[c.ID()] != ""
		for _, t := range []*tally{all, tallies[title]} {
			if t.total++; difference == nil {
				t.agreed++
			} else if listed {
				t.listed++
			}
		}
		if difference == nil || *quiet || listed && !*known {
			continue
		}
		if same := c.Request.Program + difference.String(); printed[same] {
			fmt.Printf("%s: as above\n", c.ID())
		} else {
			printed[same] = true
			printDifference(c, difference)
		}
	}
	for _, title := range titles {
		fmt.Printf("%s: %s\n", title, tallies[title])
	}
	fmt.Printf("all: %s\n", all)
	return all.total - all.agreed - all.listed
}

func printDifference(c conformance.Case, d *conformance.Difference) {
	if *show {
		fmt.Printf("\n%s", c.Request.Program)
	} else {
		d.Flink, d.Ours = aroundFirstChange(d.Flink, d.Ours), aroundFirstChange(d.Ours, d.Flink)
	}
	fmt.Printf("%s: %s\n", c.ID(), d)
}

// aroundFirstChange shortens text to the part where it departs from other.
func aroundFirstChange(text, other string) string {
	const before, width = 100, 260
	if len(text) <= width && len(other) <= width {
		return text
	}
	same := 0
	for same < len(text) && same < len(other) && text[same] == other[same] {
		same++
	}
	if same > before {
		text = "…" + text[same-before:]
	}
	if len(text) > width {
		text = text[:width] + "…"
	}
	return strings.ToValidUTF8(text, "")
}
