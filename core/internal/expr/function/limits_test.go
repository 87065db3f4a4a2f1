package function_test

import (
	"strings"
	"testing"

	"tableplay/core"
	"tableplay/core/api"
)

func TestHugeValuesMeetTheLimit(t *testing.T) {
	const table = `Table t = tEnv.fromDataStream(env.fromElements("a")).as("a");`
	for name, program := range map[string]string{
		"a doubling array": `for (int i = 0; i < 40; i++) t = t.select(array($("a"), $("a")).as("a")); Table result = t;`,
		"a doubling map":   `for (int i = 0; i < 40; i++) t = t.select(map(1, $("a"), 2, $("a")).as("a")); Table result = t;`,
		"too many parts":   `Table result = t.select($("a").repeat(2000000).split(""));`,
		"too many keys":    `Table result = t.select(callSql("MAP[` + strings.Repeat("1, a, ", 2000) + `1, a]"));`,
	} {
		request := api.Request{Program: table + program, Release: "2.2", SkipFixes: true}
		if name == "too many keys" {
			request.Work = 200_000
		}
		if answer := core.Run(request); answer.Outcome != api.OverLimit {
			t.Errorf("%s: %s, %+v", name, answer.Outcome, answer.Diagnostics)
		}
	}
}

func TestADeepTypeIsPlanned(t *testing.T) {
	const depth = 40
	nested := strings.Repeat("array(", depth) + "lit(LocalTime.of(1, 2, 3, 4000000))" + strings.Repeat(")", depth)
	if got := lastValue(t, "tEnv.fromValues(1).select("+nested+".cardinality())"); got != "1" {
		t.Errorf("got %s", got)
	}
}

func TestLargeMapsAreComparedAndWrittenByKey(t *testing.T) {
	var keys []string
	for _, letter := range "abcdefghijklmnopqrstuvwxyz" {
		keys = append(keys, "'"+string(letter)+"', 1", "'"+string(letter-'a'+'A')+"', 2")
	}
	many := strings.Join(keys, ", ")
	for expression, want := range map[string]string{
		"MAP['0', 3, " + many + "] = MAP[" + many + ", '0', 3]":              "TRUE",
		"MAP['0', 3, " + many + "] = MAP[" + many + ", '0', 4]":              "FALSE",
		"MAP['0', 3, " + many + "] = MAP[" + many + ", '1', 3]":              "FALSE",
		"JSON_STRING(MAP_FROM_ARRAYS(ARRAY['b', 'a', 'b'], ARRAY[1, 2, 3]))": `{"a":2,"b":3}`,
	} {
		if got := lastValue(t, `tEnv.sqlQuery("SELECT `+expression+`")`); got != want {
			t.Errorf("%.40s gave %s, want %s", expression, got, want)
		}
	}
}

func TestManyCharactersAreTrimmed(t *testing.T) {
	const query = "SELECT BTRIM(REPEAT('é', 300000) || 'aéb' || 'üé', REPEAT('ü', 300000) || 'é')"
	if got := lastValue(t, `tEnv.sqlQuery("`+query+`")`); got != "aéb" {
		t.Errorf("got %.40s", got)
	}
}
