package option

import (
	"strings"
	"testing"

	"tableplay/core/release"
)

func TestEveryOptionOfTheJarsIsClassified(t *testing.T) {
	for _, r := range release.All {
		if len(All(r)) < 50 {
			t.Errorf("only %d options are listed for %s", len(All(r)), r)
		}
		for _, o := range All(r) {
			effect := EffectOf(o.Key)
			if effect.Treatment == 0 || (effect.Treatment == Blocking) != (effect.Blocks != 0) {
				t.Errorf("%s of %s is not classified: %+v", o.Key, r, effect)
			}
			if failure := o.Check(r, o.Default); failure != nil && o.Default != "" && !o.List {
				t.Errorf("%s of %s refuses its default: %v", o.Key, r, failure)
			}
		}
	}
}

func TestEveryClassifiedKeyExists(t *testing.T) {
	for _, line := range effects {
		for key := range strings.FieldsSeq(line.keys) {
			if !strings.HasSuffix(key, "*") && !strings.Contains("\n"+listing, "\n"+key+"\t") {
				t.Errorf("no release has %s", key)
			}
		}
	}
}

func TestNearestKey(t *testing.T) {
	for key, want := range map[string]string{
		"table.exec.state.tll":                   StateTTL,
		"state.ttl":                              StateTTL,
		"tabel.local-time-zone":                  TimeZone,
		"table.exec.minibatch.enabled":           MiniBatch,
		"table.exec.legacy-cast-behavior":        LegacyCasts,
		"paralellism.default":                    Parallelism,
		"execution.checkpointing.interval":       "",
		"state.backend":                          "",
		"table.exec.hive.fallback-mapred-reader": "",
	} {
		if got := Nearest(release.Default, key); got != want {
			t.Errorf("%s: got %q, want %q", key, got, want)
		}
	}
}

func TestMeantValue(t *testing.T) {
	for _, c := range [][3]string{
		{StateTTL, "1 week", "7 d"}, {StateTTL, "1.5h", "90 min"}, {StateTTL, "10 mins", "10 min"}, {StateTTL, "PT2H", "2 h"}, {StateTTL, "soon", ""},
		{StateTTL, "1 month", ""}, {MiniBatch, "yes", "true"}, {LegacyCasts, "true", "ENABLED"}, {LengthEnforcer, "trim", "TRIM_PAD"},
	} {
		if got := Find(release.Default, c[0]).Meant(c[1]); got != c[2] {
			t.Errorf("%s = %q: got %q, want %q", c[0], c[1], got, c[2])
		}
	}
}
