package connector

import (
	"testing"

	"tableplay/core/internal/plan/logical"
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

func TestDatagenRowsAreKnownOnlyIfEveryFieldCounts(t *testing.T) {
	o := Options{"connector": {Value: "datagen"}, "fields.n.kind": {Value: "sequence"}, "fields.n.start": {Value: "2"}, "fields.n.end": {Value: "4"}}
	if counted, random := o.Rows([]string{"n"}), o.Rows([]string{"n", "m"}); counted != "n\n2\n3\n4" || random != "" {
		t.Errorf("got %q and %q", counted, random)
	}
}
