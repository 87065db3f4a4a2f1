// Command plans prints where tableplay's plans differ from Flink's, or records Flink's. Run it from the project's root.
//
//	plans [-lines] [-quiet] [-run REGEX]
//	plans -record VERSION TOPIC...
package main

import (
	"flag"
	"fmt"
	"log"
	"regexp"

	"tableplay/conformance"
)

const casesFolder, plansFolder = "conformance/cases", "conformance/plans"

var (
	version = flag.String("record", "", "record the topics' plans on this `version`, such as 2.2.0")
	pattern = flag.String("run", "", "only cases whose topic, release and name match this `regexp`")
	lines   = flag.Bool("lines", false, "also print the plans that differ only in their text")
	quiet   = flag.Bool("quiet", false, "print only the counts")
)

func main() {
	log.SetFlags(0)
	flag.Parse()
	run := compare
	if *version != "" {
		run = record
	}
	if err := run(); err != nil {
		log.Fatal(err)
	}
}

func record() error {
	for _, topic := range flag.Args() {
		if err := conformance.RecordPlans(plansFolder, casesFolder+"/"+topic+".txtar", *version); err != nil {
			return err
		}
	}
	return nil
}

func compare() error {
	only, err := regexp.Compile(*pattern)
	if err != nil {
		return err
	}
	cases, err := conformance.LoadAll(casesFolder)
	if err != nil {
		return err
	}
	plans, err := conformance.LoadPlans(plansFolder, cases)
	if err != nil {
		return err
	}
	var total, shapes, texts int
	for _, c := range plans {
		if !only.MatchString(c.ID()) {
			continue
		}
		ours := c.Ours()
		total++
		what := "shape"
		if conformance.PlanShape(ours) == conformance.PlanShape(c.Plan) {
			shapes++
			what = "text"
		}
		if conformance.PlanLines(ours) == conformance.PlanLines(c.Plan) {
			texts++
		} else if !*quiet && (what == "shape" || *lines) {
			fmt.Printf("%s: %s\nFlink:\n%sours:\n%s\n", c.ID(), what, c.Plan, ours)
		}
	}
	fmt.Printf("%d plans: %d (%.1f%%) agree in their operators, %d (%.1f%%) line for line\n",
		total, shapes, 100*float64(shapes)/float64(total), texts, 100*float64(texts)/float64(total))
	return nil
}
