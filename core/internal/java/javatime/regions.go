//go:build !packs

package javatime

import (
	"time"
	_ "time/tzdata" // not every host has zone files
)

func region(id string) (*time.Location, error) { return time.LoadLocation(id) }
