package connector

import (
	"slices"
	"strings"
	"testing"

	"tableplay/core/internal/plan/logical"
	"tableplay/core/release"
	"tableplay/core/types"
)

func TestModesFollowTheConnectorFormatAndKey(t *testing.T) {
	for _, test := range []struct {
		connector, format string
		hasKey            bool
		source, sink      logical.ChangelogMode
	}{
		{"kafka", "json", true, logical.InsertOnly, logical.InsertOnly},
		{"kafka", "debezium-json", false, logical.AllChanges, 0},
		{"upsert-kafka", "json", true, logical.Upsert, logical.Upsert},
		{"jdbc", "", false, logical.InsertOnly, 0},
		{"hbase-2.2", "", true, logical.InsertOnly, logical.Upsert},
		{"mysql-cdc", "", true, logical.AllChanges, 0},
	} {
		o := Options{"connector": {Value: test.connector}, "format": {Value: test.format}}
		if source, sink := o.SourceMode(test.hasKey), o.SinkMode(test.hasKey); source != test.source || sink != test.sink {
			t.Errorf("%+v: reads %v and writes %v", test, source, sink)
		}
	}
}

// TestDeclarationsAgreeWithTheJars fails once `make connectors` lists an option or an ability that nobody has looked at.
func TestDeclarationsAgreeWithTheJars(t *testing.T) {
	for _, name := range Names() {
		c, listed := connectors[name], map[string]bool{}
		for _, r := range release.All {
			f := factoryOf(name, r)
			if f == nil {
				continue
			}
			for _, spec := range f.options {
				listed[spec.key] = true
				if !c.classifies(spec.key) {
					t.Errorf("%s on %s: the option %s is neither modelled nor inert", name, r, spec.key)
				}
				if kinds := "String List Boolean Integer Long Float Double Duration MemorySize"; !strings.Contains(spec.kind, "=") && !strings.Contains(kinds, spec.kind) {
					t.Errorf("%s on %s: no check reads the %s of %s", name, r, spec.kind, spec.key)
				}
			}
			can := func(ability string) bool {
				return slices.Contains(slices.Concat(f.source.abilities, f.sink.abilities), ability)
			}
			for ability, declared := range map[string]bool{
				"ScanTableSource": !c.SinkOnly, "DynamicTableSink": !c.SourceOnly, "LookupTableSource": c.Lookup, "SupportsOverwrite": c.Overwrites,
				"SupportsPartitioning": c.Partitions, "SupportsBucketing": false, "SupportsRowLevelUpdate": false, "SupportsRowLevelDelete": false,
				"SupportsDeletePushDown": false, "SupportsTruncate": false,
			} {
				if can(ability) != declared {
					t.Errorf("%s on %s: %s is declared %v", name, r, ability, declared)
				}
			}
			for _, metadata := range slices.Concat(f.source.metadata, f.sink.metadata) {
				if metadata.Type == nil {
					t.Errorf("%s on %s: the type of the metadata %s cannot be read", name, r, metadata.Name)
				}
			}
		}
		if len(listed) == 0 && name != "blackhole" {
			t.Errorf("%s is in no listing", name)
		}
	}
}

func TestOnlyAMisspeltNameIsRefused(t *testing.T) {
	for name, want := range map[string]string{
		"kafak": "kafka", "Datagen": "datagen", "file": "filesystem", "postgre-cdc": "postgres-cdc", "upsertkafka": "upsert-kafka",
		"paimon": "", "elasticsearch-7": "", "kafka-x": "", "my-kafka": "", "jdbc-x": "", "starrocks": "", "tdengine": "",
	} {
		near, misspelt := meant(name, append(Names(), otherConnectors...), mistakenConnectors)
		if misspelt != (want != "") || misspelt && near != want {
			t.Errorf("%s: got %q, misspelt %v", name, near, misspelt)
		}
	}
}

func TestWhatIsOutOfSightIsNotRefused(t *testing.T) {
	for name, options := range map[string]Options{
		"a connector": {"connector": {Value: Unseen}},
		"a key":       {"connector": {Value: "kafka"}, Unseen: {}},
		"a format":    {"connector": {Value: "filesystem"}, "path": {Value: "p"}, "format": {Value: Unseen}, "csv.allow-comments": {Value: "true"}},
		"a number":    {"connector": {Value: "datagen"}, rowCount: {Value: Unseen}},
		"an address":  {"connector": {Value: "jdbc"}, "table-name": {Value: "t"}, "url": {Value: Unseen}},
	} {
		table := &Table{Options: options, Columns: []Column{{Field: types.Field{Name: "a", Type: types.String()}}}}
		if verdict := table.Check(release.Default, false); verdict.Refusal != nil || len(verdict.Unchecked) == 0 {
			t.Errorf("%s: refused with %v, and said %v", name, verdict.Refusal, verdict.Unchecked)
		}
	}
}

func TestSourcesThatEnd(t *testing.T) {
	for _, test := range []struct {
		connector, option string
		bounded           bool
	}{
		{"kafka", "", false}, {"kafka", boundedMode, true}, {"filesystem", "", true}, {"filesystem", "source.monitor-interval", false},
		{"jdbc", "", true}, {"mysql-cdc", "", false}, {"datagen", "", false}, {"datagen", rowCount, true},
	} {
		if bounded, known := (Options{"connector": {Value: test.connector}, test.option: {Value: "1"}}).Bounded(); bounded != test.bounded || !known {
			t.Errorf("%+v: bounded %v, known %v", test, bounded, known)
		}
	}
}
