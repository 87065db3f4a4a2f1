package connector

import (
	"cmp"
	"slices"

	"tableplay/core/internal/plan/logical"
	"tableplay/core/release"
)

// Describe tells a scan what its source can take over from the planner, as plans show it. Keys gives each metadata column's key.
func (o Options) Describe(r release.Release, scan *logical.Scan, keyOf func(column string) string) {
	f := cmp.Or(factoryOf(o.ConnectorName(), r), &factory{})
	scan.Abilities = f.source.abilities
	for _, column := range scan.Metadata {
		scan.MetadataKeys = append(scan.MetadataKeys, logical.MetadataKey{Column: column, Key: keyOf(column)})
	}
	// The source lists its format's keys before its own.
	var ordered []logical.MetadataKey
	for _, field := range slices.Backward(f.source.metadata) {
		if i := slices.IndexFunc(scan.MetadataKeys, func(key logical.MetadataKey) bool { return key.Key == field.Name }); i >= 0 {
			ordered = slices.Insert(ordered, 0, scan.MetadataKeys[i])
			scan.MetadataKeys = slices.Delete(scan.MetadataKeys, i, i+1)
		}
	}
	scan.MetadataKeys = append(scan.MetadataKeys, ordered...)
	scan.EmitStrategy = cmp.Or(o["scan.watermark.emit.strategy"].Value, "on-periodic")
}
