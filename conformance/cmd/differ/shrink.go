package main

import (
	"cmp"
	"encoding/json"
	"slices"
	"strconv"

	"golang.org/x/tools/txtar"

	"tableplay/conformance"
	"tableplay/conformance/generate"
)

// triesPerRound bounds what one disagreement may cost on Flink.
const triesPerRound = 24

// disagreement is a program on which the engines differ, as far as it has been shrunk.
type disagreement struct {
	program generate.Program
	pruned  []generate.Part
	kind    string
}

// attempt is a disagreement with further parts pruned.
type attempt struct {
	disagreement
	of *disagreement
}

func (d *disagreement) without(parts ...generate.Part) attempt {
	pruned := slices.Concat(d.pruned, parts)
	return attempt{disagreement{newProgram(d.program.Seed, pruned...), pruned, d.kind}, d}
}

func bySize(a, b attempt) int { return cmp.Compare(a.program.Size(), b.program.Size()) }

// shrink prunes all that each disagreement does not need. Starting Flink is slow, so they share its runs:
// one finds the parts that can go one at a time, and the next how many of those can go together.
func shrink(disagreements []*disagreement) error {
	for range 2 {
		var singles []attempt
		for _, d := range disagreements {
			var tries []attempt
			for _, part := range d.program.Parts {
				if try := d.without(part); try.program.Size() < d.program.Size() {
					tries = append(tries, try)
				}
			}
			slices.SortStableFunc(tries, bySize)
			singles = append(singles, tries[:min(len(tries), triesPerRound)]...)
		}
		singles, err := stillDiffering(singles)
		if err != nil {
			return err
		}
		var combined []attempt
		needless := map[*disagreement][]generate.Part{}
		for _, single := range singles {
			needless[single.of] = append(needless[single.of], single.pruned[len(single.pruned)-1])
			combined = append(combined, single.of.without(needless[single.of]...))
		}
		if combined, err = stillDiffering(combined); err != nil {
			return err
		}
		for _, try := range combined {
			if try.program.Size() < try.of.program.Size() {
				*try.of = try.disagreement
			}
		}
	}
	return nil
}

// stillDiffering returns the attempts on which the engines differ in the same way as before.
func stillDiffering(attempts []attempt) ([]attempt, error) {
	if len(attempts) == 0 {
		return nil, nil
	}
	var files []txtar.File
	for i, try := range attempts {
		files = append(files, sections(strconv.Itoa(i), try.program)...)
	}
	version := conformance.VersionFor(*release, "")
	lines, err := conformance.AskFlink(version, files)
	var differing []attempt
	for i, try := range attempts {
		var record conformance.Record
		own := sections(strconv.Itoa(i), try.program)
		if json.Unmarshal([]byte(lines[own[0].Name]), &record) != nil {
			continue
		}
		c := conformance.NewCase("", version, try.program.Text, record)
		c.AddData(own)
		if d := c.Check(); d != nil && d.Kind == try.kind {
			differing = append(differing, try)
		}
	}
	return differing, err
}
