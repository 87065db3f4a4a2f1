//go:build !packs

package export

import "embed"

//go:embed template
var templates embed.FS

func templateText(name string) string {
	data, _ := templates.ReadFile("template/" + name)
	return string(data)
}
