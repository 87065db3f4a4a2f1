//go:build packs

package export

import "tableplay/internal/pack"

func templateText(name string) string {
	text, err := pack.File("templates", name)
	if err != nil {
		// A project with empty files would pass for a sound one.
		panic(err)
	}
	return text
}
