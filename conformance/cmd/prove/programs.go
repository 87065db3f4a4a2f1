package main

import (
	"cmp"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"tableplay/conformance"
	"tableplay/core"
	"tableplay/core/api"
	"tableplay/core/migrate"
	"tableplay/core/release"
)

func load(topics ...string) ([]written, error) {
	var all []written
	for _, topic := range topics {
		loaded, err := conformance.Load(filepath.Join(casesFolder, topic+".txtar"))
		if err != nil {
			return nil, err
		}
		for _, c := range loaded {
			all = append(all, written{strings.TrimSuffix(c.Want.Name, filepath.Ext(c.Want.Name)), c.Request})
		}
	}
	return all, nil
}

// isSnippet reports whether the recorder can run a program.
func isSnippet(program string) bool {
	return strings.Contains(program, " result") && !strings.Contains(program, " main(")
}

// needsOutside finds a connector that needs a server, or a file that an example does not come with.
var needsOutside = regexp.MustCompile(`'connector'\s*=\s*'([^pb]|p[^r])`)

// offeredFixes returns each program as every fix leaves it that is said to make it run, for errors and warnings alike.
func offeredFixes() ([]written, error) {
	programs, err := load("seed", "mapping", "schema", "reports", "scripts", "inserts")
	for _, entry := range core.Lookup(api.LookupRequest{}).Entries {
		if isSnippet(entry.Failing) || entry.Language == api.SQL && !needsOutside.MatchString(entry.Failing) {
			programs = append(programs, written{entry.Code, api.Request{Program: entry.Failing, Language: entry.Language, Release: entry.Release}})
		}
	}
	var fixed []written
	for _, w := range programs {
		w.request.SkipFixes = false
		for _, diagnostic := range core.Run(w.request).Diagnostics {
			for _, fix := range diagnostic.Fixes {
				if request, ok := core.Apply(w.request, fix); ok && fix.Runs && !strings.Contains(request.Program, "compare: plan") {
					fixed = append(fixed, written{w.origin, request})
				}
			}
		}
	}
	return fixed, err
}

// migrations returns the string programs that run on 1.11, migrated. Those that list fields come with a Schema too.
func migrations() ([]written, error) {
	programs, err := load("migrate-strings")
	var migrated []written
	for _, w := range programs {
		if core.Run(w.request).Outcome != api.Ran {
			continue
		}
		for _, options := range []migrate.Options{{Target: release.Default}, {Target: release.V1_20, Schema: true}} {
			if !options.Schema || !strings.HasPrefix(w.origin, "select-") {
				result := core.Migrate(w.request, options)
				if slices.ContainsFunc(result.Remarks, func(r migrate.Remark) bool { return r.Text.Key == "migrate.fails" }) {
					fmt.Printf("%s on %s: left out, since migrate says that it fails\n", w.origin, options.Target)
					continue
				}
				migrated = append(migrated, written{w.origin, api.Request{Program: result.Text, Language: w.request.Language, Release: options.Target.String()}})
			}
		}
	}
	return migrated, err
}

// conversions returns the first cases in each other syntax, where tableplay has nothing to remark.
func conversions() ([]written, error) {
	programs, err := load("seed")
	var converted []written
	for _, w := range programs {
		if w.request.Release != release.V1_20.String() || core.Run(w.request).Outcome != api.Ran {
			continue
		}
		for _, syntax := range []string{"string", "scala"} {
			if c, err := core.Convert(api.ConvertRequest{Request: w.request, Syntax: syntax}); err == nil && len(c.Remarks) == 0 {
				converted = append(converted, written{w.origin, api.Request{Program: c.Program, Language: c.Language, Release: cmp.Or(c.Release, w.request.Release)}})
			}
		}
	}
	return converted, err
}
