package connector

import (
	"strings"

	"tableplay/core/release"
	"tableplay/core/types"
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
	if name == "faker" {
		return []Listed{{Key: "fields.#.expression", Required: true}, {Key: "fields.#.null-rate"}, {Key: rowCount}, {Key: rowRate}}
	}
	f := nearestFactory(name, r)
	specs := f.options
	if f.assignsWatermarks() {
		specs = append(specs, commonOptions[1:]...)
	}
	for _, spec := range specs {
		option := Listed{Key: spec.key, Required: spec.required}
		if _, values, isEnum := strings.Cut(spec.kind, "="); isEnum {
			option.Values = strings.Split(values, ",")
		} else if spec.kind == "Boolean" {
			option.Values = []string{"true", "false"}
		} else if spec.key == "fields.#.kind" {
			option.Values = []string{"random", "sequence"}
		}
		listed = append(listed, option)
	}
	return listed
}

// ListMetadata returns what a METADATA column can read of a connector, without that of its formats.
func ListMetadata(name string, r release.Release) []types.Field {
	return nearestFactory(name, r).source.metadata
}

// nearestFactory returns a connector's listing or, if its jar cannot be had for a release, that of the first that has one.
func nearestFactory(name string, r release.Release) *factory {
	for _, candidate := range append([]release.Release{r}, release.All...) {
		if f := factoryOf(name, candidate); f != nil {
			return f
		}
	}
	return &factory{}
}
