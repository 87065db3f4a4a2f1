//go:build packs

package javatime

import (
	"time"

	"tableplay/internal/pack"
)

func region(id string) (*time.Location, error) {
	rules, err := pack.File("zones", id)
	if err != nil {
		// An error would pass for Java's refusal of the zone.
		panic(err)
	}
	return time.LoadLocationFromTZData(id, rules)
}
