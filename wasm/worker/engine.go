//go:build js && wasm && !linksonly

package main

import (
	"runtime/debug"

	"tableplay/core"
	"tableplay/core/api"
)

func engine() func(api.Request) *api.Answer {
	// A Worker has 128 MB in all.
	debug.SetMemoryLimit(64 << 20)
	return core.Run
}
