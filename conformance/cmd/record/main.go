// Command record runs programs on real Flink, and saves the records beside them. Run it from the project's root.
//
//	record [-flink RELEASES] [-run REGEX] FILE.txtar...
package main

import (
	"flag"
	"log"
	"regexp"
	"strings"

	"tableplay/conformance"
)

func main() {
	log.SetFlags(0)
	releases := flag.String("flink", "2.3,2.2,1.20", "the `releases` to record on")
	pattern := flag.String("run", "", "record the programs whose name matches this `regexp` (default: those without a record)")
	flag.Parse()
	only, err := regexp.Compile(*pattern)
	if err != nil {
		log.Fatal(err)
	}
	if flag.NArg() == 0 {
		log.Fatal("name a txtar file of programs")
	}
	wanted := func(name string, recorded bool) bool {
		return *pattern == "" && !recorded || *pattern != "" && only.MatchString(name)
	}
	for _, path := range flag.Args() {
		for release := range strings.SplitSeq(*releases, ",") {
			if err := conformance.Update(path, release, wanted); err != nil {
				log.Fatal(err)
			}
		}
	}
}
