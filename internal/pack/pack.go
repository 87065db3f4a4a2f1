//go:build packs

// Package pack gives the browser's engine the data that most first answers do not need, and that its download so leaves out.
// wasm/build writes each pack as JSON, and the host supplies the function tableplayPack(name), which returns one or null.
package pack

import (
	"encoding/json"
	"fmt"
	"syscall/js"
)

var loaded = map[string]map[string]string{}

// File returns a file of a pack, or "" if it has none by that name. A pack that cannot be had is asked for again next time.
func File(pack, name string) (string, error) {
	if loaded[pack] == nil {
		var files map[string]string
		text := js.Global().Call("tableplayPack", pack)
		if text.IsNull() || json.Unmarshal([]byte(text.String()), &files) != nil {
			return "", fmt.Errorf("the file of %s could not be downloaded; check the connection, and run again", pack)
		}
		loaded[pack] = files
	}
	return loaded[pack][name], nil
}
