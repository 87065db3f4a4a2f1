package program

import (
	"slices"
	"sync"

	"tableplay/core/api"
	"tableplay/core/internal/flinkapi/streamapi"
	"tableplay/core/internal/flinkapi/tableapi"
	"tableplay/core/internal/job"
	"tableplay/core/internal/lang/jvm/host"
	"tableplay/core/internal/lang/jvm/jdk"
	"tableplay/core/release"
)

// dialect is all that decides which natives a program sees.
type dialect struct {
	release release.Release
	scala   bool
	// allowsAncient adds what code for a release before our oldest needs.
	allowsAncient bool
}

var (
	nativesLock sync.Mutex
	nativesOf   = map[dialect]*host.Natives{}
)

func newLibrary(d dialect) *host.Library {
	nativesLock.Lock()
	defer nativesLock.Unlock()
	if nativesOf[d] == nil {
		classes := slices.Concat(jdk.Classes(d.scala), streamapi.Classes(), tableapi.Classes(), assertionClasses())
		if d.allowsAncient {
			classes = append(classes, host.Class{Name: "org.apache.flink.table.api.TableEnvironment", Declare: declareAncientMethods})
		}
		nativesOf[d] = host.NewNatives(d.release, d.scala, classes)
	}
	return host.NewLibrary(nativesOf[d])
}

// Library returns the natives as a job's release and language see them, for those who list them rather than call them.
func Library(j *job.Job) *host.Library {
	return newLibrary(dialect{release: j.Release, scala: j.Language == api.Scala})
}

func declareAncientMethods(m *host.Members) {
	m.Method("static getTableEnvironment(StreamExecutionEnvironment, ?...) StreamTableEnvironment",
		func(c *host.Call) (host.Value, error) {
			c.NoteOtherRelease()
			return host.JobState[run](c.Machine).tableEnv(), nil
		})
}
