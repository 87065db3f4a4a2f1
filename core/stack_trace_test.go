package core

import (
	"testing"

	"tableplay/core/api"
)

const (
	traceHead  = "org.apache.flink.table.api.ValidationException: Too many fields referenced from an atomic type.\n"
	traceFrame = "\tat org.apache.flink.table.typeutils.FieldInfoUtils.extract(FieldInfoUtils.java:473)\n"
	smallJob   = "Table result = tEnv.fromValues(1);\n"
)

func TestAStackTraceGetsNoVerdict(t *testing.T) {
	for name, text := range map[string]string{
		"bare":            traceHead + traceFrame,
		"without frames":  traceHead,
		"banner":          "------------\n The program finished with the following exception:\n\n" + traceHead + traceFrame,
		"log line":        "2024-03-01 10:00:04,120 WARN  Task [] - it's FAILED, see http://host\r\n" + traceHead + traceFrame,
		"prefixed":        "jobmanager_1 | " + traceHead + "jobmanager_1 | " + traceFrame,
		"SQL client":      "Flink SQL> SELECT x FROM t;\n[ERROR] Could not execute SQL statement. Reason:\n" + traceHead,
		"compiler":        "src/Job.java:12: error: cannot find symbol\n",
		"after a program": smallJob + `Exception in thread "main" ` + traceHead,
	} {
		answer := Run(api.Request{Program: text, Detail: true})
		if answer.Outcome != api.BadInput || answer.Error != nil || diagnosticOf(answer, "stack-trace") == nil {
			t.Errorf("%s: %s", name, summary(answer))
		}
	}
}

func TestAProgramMayQuoteAStackTrace(t *testing.T) {
	for _, quote := range []string{
		"/*\n" + traceHead + traceFrame + "*/\n",
		"//" + traceFrame,
		`String seen = "\" at a.b.C.d(C.java:1)";` + "\n",
		"String seen = \"\"\"\n" + traceHead + "\"\"\";\n",
	} {
		if answer := Run(api.Request{Program: quote + smallJob}); answer.Outcome != api.Ran {
			t.Errorf("%s gives %s", quote, summary(answer))
		}
	}
}

func TestReleasesAgreeOnlyIfEachHasAVerdict(t *testing.T) {
	for program, same := range map[string]bool{smallJob: true, "": false, traceHead: false} {
		if got := Compare(api.Request{Program: program}).Same; got != same {
			t.Errorf("%q: same is %v", program, got)
		}
	}
}
