package connector

import (
	"slices"
	"strings"

	"tableplay/core/release"
)

// Listed is an option that a connector has, for the editor's help.
type Listed struct {
	// Key has # in place of a column's name.
	Key      string
	Required bool
	// Values are all that it takes, if it takes only a few words.
	Values []string
}

// List returns the options of a connector, without those of its formats. It is empty where they are not known.
func List(name string, r release.Release) (listed []Listed) {
	f := factoryOf(name, r)
	if f == nil {
		return nil
	}
	specs := f.options
	if slices.Contains(f.source.abilities, "SupportsWatermarkPushDown") {
		specs = append(specs, commonOptions[1:]...)
	}
	for _, spec := range specs {
		option := Listed{Key: spec.key, Required: spec.required}
		if _, values, isEnum := strings.Cut(spec.kind, "="); isEnum {
			option.Values = strings.Split(values, ",")
		} else if spec.kind == "Boolean" {
			option.Values = []string{"true", "false"}
		}
		listed = append(listed, option)
	}
	return listed
}
