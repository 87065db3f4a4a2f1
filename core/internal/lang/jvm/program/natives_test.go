package program_test

import (
	"sync"
	"testing"

	"tableplay/core"
	"tableplay/core/api"
)

// Jobs share their natives, so each of these would print something else the second time if a native kept any of its state.
func TestJobsLeaveNothingToEachOther(t *testing.T) {
	for name, request := range map[string]api.Request{
		"chance":      {Program: `System.out.println(Math.random() + " " + UUID.randomUUID() + " " + new Random().nextInt());`},
		"parallelism": {Program: `System.out.println(env.getParallelism()); env.setParallelism(4);`},
		"Nil":         {Language: api.Scala, Program: "println(Nil.size + None.size)\nNil.append(1)\nNone.append(1)"},
	} {
		request.Program += "\ntEnv.fromValues(1);"
		request.Detail, request.SkipFixes = true, true
		first := core.Run(request).Console
		if first == "" {
			t.Errorf("%s printed nothing", name)
		}
		var jobs sync.WaitGroup
		for range 4 {
			jobs.Go(func() {
				if again := core.Run(request).Console; again != first {
					t.Errorf("%s: got %q, and then %q", name, first, again)
				}
			})
		}
		jobs.Wait()
	}
}
