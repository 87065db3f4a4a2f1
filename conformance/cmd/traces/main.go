// Command traces records the stack trace of each error of the catalogue on real Flink. Run it from the project's root.
//
//	traces [-all]
package main

import (
	"flag"
	"log"

	"tableplay/conformance"
)

func main() {
	log.SetFlags(0)
	all := flag.Bool("all", false, "record every trace again (default: those that are missing)")
	flag.Parse()
	if err := conformance.UpdateTraces("conformance/traces", *all); err != nil {
		log.Fatal(err)
	}
}
