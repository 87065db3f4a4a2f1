package program

import (
	"tableplay/core/host"
	"tableplay/core/job"
	"tableplay/core/typeinfo"
	"tableplay/grammar/jvm"
)

type evidence struct{}

func (*evidence) observe(string, *host.Call) {}

func draftMissingClasses(*job.Job, *text) []*jvm.File { return nil }

func guessType(string, string) *typeinfo.Type { return typeinfo.String }
