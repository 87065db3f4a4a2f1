package core_test

import (
	"cmp"
	"os"
	"path/filepath"
	"reflect"
	"slices"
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
	result := core.Migrate(api.Request{Program: stringProgram, Language: api.Java}, migrate.Options{Target: release.Default, Schema: true})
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

const oldJob = `package shop;

import org.apache.flink.api.common.restartstrategy.RestartStrategies;
import org.apache.flink.api.java.tuple.Tuple2;
import org.apache.flink.streaming.api.TimeCharacteristic;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.table.api.EnvironmentSettings;
import org.apache.flink.table.api.Table;
import org.apache.flink.table.api.java.StreamTableEnvironment;
import org.apache.flink.types.Row;

public class OldJob {
    public static void main(String[] args) throws Exception {
        StreamExecutionEnvironment env = StreamExecutionEnvironment.getExecutionEnvironment();
        env.setStreamTimeCharacteristic(TimeCharacteristic.ProcessingTime);
        env.setRestartStrategy(RestartStrategies.fixedDelayRestart(3, 5000L));
        StreamTableEnvironment tEnv = StreamTableEnvironment.create(env, EnvironmentSettings.newInstance().useBlinkPlanner().build());
` + stringProgram + `
        tEnv.toRetractStream(result, Row.class).print();
        env.execute();
    }
}`

func TestAWholeOldJobReachesTheNewestRelease(t *testing.T) {
	newest := release.Default.String()
	want := core.Run(api.Request{Program: oldJob}).Rows
	check := func(how string, request api.Request) {
		if got := core.Run(request); request.Release != newest || len(want) == 0 || !reflect.DeepEqual(got.Rows, want) {
			t.Errorf("%s gives %v on %s for\n%s", how, got.Diagnostics, request.Release, request.Program)
		}
	}
	for _, picked := range []string{"", "1.11", "1.20", newest} {
		conversion, _ := core.Convert(api.ConvertRequest{Request: api.Request{Program: oldJob, Release: picked}, Syntax: "java"})
		check("converting on "+picked, api.Request{Program: conversion.Program, Release: cmp.Or(conversion.Release, picked)})
	}
	request := api.Request{Program: oldJob, Release: newest}
	fixed, _ := core.Apply(request, core.Run(request).Diagnostics[0].Fixes[0])
	check("the first fix", fixed)
}

func TestAProgramThatCannotReachTheNewestReleaseSaysWhy(t *testing.T) {
	program := strings.Replace(oldJob, "fixedDelayRestart(3, 5000L)", "fallBackRestart()", 1)
	conversion, _ := core.Convert(api.ConvertRequest{Request: api.Request{Program: program}, Syntax: "java"})
	says := func(remark api.Remark) bool { return strings.Contains(remark.Message, "setRestartStrategy") }
	if conversion.Release != "1.20" || !slices.ContainsFunc(conversion.Remarks, says) {
		t.Errorf("got %+v", conversion)
	}
}

func TestEveryPastedJobConvertsToTheNewestRelease(t *testing.T) {
	paths, _ := filepath.Glob("../conformance/cases/pastes/*/Job.*")
	for _, path := range paths {
		program, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		conversion, _ := core.Convert(api.ConvertRequest{Request: api.Request{Program: string(program)}, Syntax: "java"})
		request := api.Request{Program: conversion.Program, Release: release.Default.String(), SkipFixes: true}
		if answer := core.Run(request); answer.Outcome != api.Ran {
			t.Errorf("%s: %s %v", path, answer.Outcome, conversion.Remarks)
		}
	}
	if len(paths) < 20 {
		t.Errorf("found only %v", paths)
	}
}
