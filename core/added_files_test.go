package core_test

import (
	"strings"
	"testing"

	"tableplay/core"
	"tableplay/core/api"
)

const clickClass = `public class Click {
    public String name;
    public long count;
    public Click() {}
    public long getTwice() { return 2 * count; }
}
`

const clickStatements = `DataStream<Click> clicks = env.addSource(new Clicks());
Table result = tEnv.fromDataStream(clicks).select($("name"), $("count"));
result.execute().print();
`

func TestASlipInAClassIsTheCompilersErrorThere(t *testing.T) {
	const main = `public class Job { public static void main(String[] args) {
StreamExecutionEnvironment env = StreamExecutionEnvironment.getExecutionEnvironment();
StreamTableEnvironment tEnv = StreamTableEnvironment.create(env);
` + clickStatements + "}}\n"
	for _, whole := range []string{"name;", "count;", "2 * count;", "Click() {}"} {
		broken := strings.Replace(clickClass, whole, whole[:len(whole)-1], 1)
		for _, program := range []string{main, clickStatements} {
			request := api.Request{Program: program, Files: []api.File{{Name: "Click.java", Text: broken}}}
			answer := core.Run(request)
			if answer.Outcome != api.Rejected || answer.Error.Stage != "compile" || answer.Diagnostics[0].File != "Click.java" {
				t.Errorf("without the end of %q: %s %+v", whole, answer.Outcome, answer.Diagnostics)
				continue
			}
			for _, d := range answer.Diagnostics[1:] {
				if d.Flink != nil && d.Flink.Stage != "compile" {
					t.Errorf("without the end of %q, the job also fails with %s", whole, d.Flink.Class)
				}
			}
		}
	}
	inOneFile := core.Run(api.Request{Program: main + strings.Replace(clickClass, "name;", "name", 1)})
	if inOneFile.Diagnostics[0].Code != "syntax" {
		t.Errorf("in one file: %+v", inOneFile.Diagnostics)
	}
}
