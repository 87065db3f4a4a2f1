//go:build js && wasm

// Command worker is the Cloudflare Worker: package server's handler, with links in Workers KV.
// Each request starts a new Go instance, so nothing here keeps state or does work before it is needed.
package main

import (
	"syscall/js"

	"github.com/syumai/workers"
	"github.com/syumai/workers/cloudflare"
	"github.com/syumai/workers/cloudflare/kv"

	"tableplay/internal/server"
)

// runMemory leaves room, in an isolate's 128 MB, for the answer and for requests that run nothing. See also entry.mjs.
const runMemory = 48 << 20

func main() {
	config := server.Config{Run: engine(), MemoryBytes: runMemory, Allow: allow, SiteURL: cloudflare.Getenv("SITE_URL")}
	if links, err := kv.NewNamespace("LINKS"); err == nil {
		config.Store = kvStore{links}
	}
	workers.Serve(server.New(config))
}

type kvStore struct{ namespace *kv.Namespace }

func (s kvStore) Get(id string) ([]byte, error) {
	content, err := s.namespace.GetString(id, nil)
	// This is how the library spells a missing key. A stored link is JSON, so cannot be mistaken for it.
	if err != nil || content == "<null>" {
		return nil, err
	}
	return []byte(content), nil
}

func (s kvStore) Put(id string, link []byte) error {
	return s.namespace.PutString(id, string(link), nil)
}

// allow asks the rate limiter that wrangler.json binds for an action. If that is missing or fails, nothing is allowed.
func allow(action server.Action, client string) bool {
	limiter := cloudflare.GetBinding(map[server.Action]string{server.SaveLink: "SAVE_RATE", server.RunProgram: "RUN_RATE"}[action])
	if limiter.IsUndefined() {
		panic("no rate limiter is bound for the action " + action)
	}
	allowed := make(chan bool, 1)
	settle := js.FuncOf(func(_ js.Value, args []js.Value) any {
		allowed <- args[0].Type() == js.TypeObject && args[0].Get("success").Truthy()
		return nil
	})
	defer settle.Release()
	limiter.Call("limit", map[string]any{"key": client}).Call("then", settle, settle)
	return <-allowed
}
