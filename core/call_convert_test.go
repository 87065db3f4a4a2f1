package core_test

import (
	"reflect"
	"strings"
	"testing"

	"tableplay/core"
	"tableplay/core/api"
	"tableplay/core/migrate"
	"tableplay/core/release"
)

const stringProgram = `DataStream<Tuple2<String, Integer>> stream = env.fromElements(Tuple2.of("a", 1), Tuple2.of("a", 4));
Table result = tEnv.fromDataStream(stream, "key, value")
    .groupBy("key")
    .select("key + value.sum as label, value.avg + ' The average' as average");
`

func TestEveryConversionGivesTheSameRows(t *testing.T) {
	request := api.Request{Program: stringProgram, Release: "1.11"}
	want := core.Run(request).Rows
	for _, syntax := range []string{"java", "scala", "string", "java", "string"} {
		conversion, err := core.Convert(api.ConvertRequest{Request: request, Syntax: syntax})
		if err != nil || len(conversion.Remarks) > 0 || conversion.Program == request.Program {
			t.Fatalf("to %s: %v %v\n%s", syntax, err, conversion.Remarks, conversion.Program)
		}
		request.Program, request.Language = conversion.Program, conversion.Language
		if got := core.Run(request).Rows; len(want) == 0 || !reflect.DeepEqual(got, want) {
			t.Errorf("other rows from\n%s", conversion.Program)
		}
	}
}

func TestMigrationUsesTheTypesOfARun(t *testing.T) {
	result := core.Migrate(api.Request{Program: stringProgram, Language: api.Java}, migrate.Options{Target: release.Latest, Schema: true})
	for _, code := range []string{
		`fromDataStream(stream).select($("f0").as("key"), $("f1").as("value"))`,
		`$("key").plus($("value").sum().cast(DataTypes.STRING()))`,
	} {
		if !strings.Contains(result.Text, code) || len(result.Remarks) > 0 {
			t.Errorf("no %s, or remarks %v, in\n%s", code, result.Remarks, result.Text)
		}
	}
}

func TestOneFixMigratesEveryString(t *testing.T) {
	request := api.Request{Program: stringProgram, Release: "2.2"}
	fixes := core.Run(request).Diagnostics[0].Fixes
	if len(fixes) == 0 {
		t.Fatal("no fix")
	}
	if fixed, _ := core.Apply(request, fixes[0]); fixed.Release != "2.2" || core.Run(fixed).Outcome != api.Ran {
		t.Errorf("the first fix gives\n%s", fixed.Program)
	}
}
