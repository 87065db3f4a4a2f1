//go:build packs

package javatime

import (
	"encoding/base64"
	"time"

	"tableplay/internal/pack"
)

func region(id string) (*time.Location, error) {
	encoded, err := pack.File("zones", id)
	if err != nil {
		// An error would pass for Java's refusal of the zone.
		panic(err)
	}
	rules, _ := base64.StdEncoding.DecodeString(encoded)
	return time.LoadLocationFromTZData(id, rules)
}
