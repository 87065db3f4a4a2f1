//go:build js && wasm

// Command browser is the engine for a Web Worker. It defines one global function,
// tableplay(method, requestJson, ...attachments), which returns the answer as JSON. Built with packs, it needs one too: see internal/pack.
package main

import (
	"os"
	"runtime"
	"runtime/debug"
	"syscall/js"

	"tableplay/core"
)

func main() {
	// WebAssembly collects on the one thread that answers, so collect seldom, but well before the tab suffers.
	// Only a test that stresses the collector sets GOGC.
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(800)
	}
	debug.SetMemoryLimit(320 << 20)
	js.Global().Set("tableplay", js.FuncOf(call))
	select {}
}

func call(_ js.Value, args []js.Value) any {
	if len(args) < 2 {
		return string(core.Call("", nil))
	}
	if len(args) > 2 {
		// The last call's data is garbage by now, and reusing its memory is quicker than growing into new.
		runtime.GC()
	}
	attachments := make([][]byte, len(args)-2)
	for i, data := range args[2:] {
		attachments[i] = make([]byte, data.Length())
		js.CopyBytesToGo(attachments[i], data)
	}
	return string(core.Call(args[0].String(), []byte(args[1].String()), attachments...))
}
