//go:build js && wasm && linksonly

package main

import "tableplay/core/api"

// engine is left out of this build, which is a fraction of the size.
func engine() func(api.Request) *api.Answer { return nil }
