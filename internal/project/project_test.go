package project

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"tableplay/core/api"
)

// open unpacks an archive into the working folder, and opens some paths of it.
func open(t *testing.T, archive string, options Options, paths ...string) *Project {
	t.Helper()
	t.Chdir(t.TempDir())
	files, err := txtar.FS(txtar.Parse([]byte(archive + "-- .git/HEAD --\n")))
	if err != nil {
		t.Fatal(err)
	}
	if err := os.CopyFS(".", files); err != nil {
		t.Fatal(err)
	}
	options.Read = func(path string) (string, error) {
		data, err := os.ReadFile(path)
		return string(data), err
	}
	p, err := Open(paths, options)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func load(t *testing.T, p *Project, path string) (*Program, string) {
	t.Helper()
	program, err := p.Load(path)
	if err != nil {
		t.Fatal(err)
	}
	return program, filepath.ToSlash(strings.Join(program.Paths[1:], " "))
}

const twoModules = `
-- pom.xml --
<project><properties><fv>1.20.1</fv></properties></project>
-- a/pom.xml --
<project><dependencies>
<dependency><groupId>org.apache.flink</groupId><artifactId>flink-connector-kafka</artifactId><version>1.17.2</version></dependency>
<dependency><groupId>org.apache.flink</groupId><artifactId>flink-table-api-java</artifactId><version>${fv}</version></dependency>
</dependencies></project>
-- a/src/x/Job.java --
package x;
import static y.Names.TOPIC;
import z.*;
import other.Clash;
class Job { public static void main(String[] a) { Setup.run("/sql/ddl.sql"); new Order(); new Clash(); /* Unused */ } }
-- a/src/x/Setup.java --
package x;
class Setup { static void run(String f) { tEnv.executeSql("CREATE FUNCTION f AS 'y.Shout'"); } }
-- a/src/x/Clash.java --
package x; class Clash {}
-- a/src/x/Unused.java --
package x; class Unused {}
-- a/src/x/Tool.java --
package x; class Tool { public static void main(String[] a) { copy("report.sql"); } }
-- a/src/z/Order.java --
package z; public class Order {}
-- a/src/main/resources/sql/ddl.sql --
-- a/target/classes/sql/ddl.sql --
-- a/src/report.sql --
CREATE FUNCTION f AS 'y.Shout';
-- a/src/report.tests/one/setup.sql --
-- 0/src/z/Order.java --
package z; public class Order {}
-- b/src/y/Names.java --
package y; public interface Names {}
-- b/src/y/Shout.java --
package y; public class Shout {}
-- b/src/Count.scala --
package s
import y.{Names => N}
object Count extends App { tEnv.sqlQuery(s"${y.Shout.name}") }
`

func TestJobsAndWhatTheyNeed(t *testing.T) {
	p := open(t, twoModules, Options{}, ".")
	var jobs []string
	for _, job := range p.Jobs() {
		jobs = append(jobs, job.Name())
	}
	if got := strings.Join(jobs, " "); got != "report Job Count" {
		t.Errorf("jobs: %s", got)
	}
	for job, want := range map[string]string{
		"a/src/x/Job.java":  "a/src/main/resources/sql/ddl.sql b/src/y/Names.java a/src/z/Order.java a/src/x/Setup.java b/src/y/Shout.java",
		"a/src/report.sql":  "b/src/y/Shout.java",
		"b/src/Count.scala": "b/src/y/Names.java b/src/y/Shout.java",
	} {
		if _, got := load(t, p, job); got != want {
			t.Errorf("%s needs %s, want %s", job, got, want)
		}
	}
}

func TestFileIsLoadedWithinItsBuild(t *testing.T) {
	p := open(t, twoModules, Options{}, "a/src/x/Job.java")
	program, files := load(t, p, "a/src/x/Job.java")
	if len(p.Jobs()) != 1 || !strings.Contains(files, "b/src/y/Names.java") || program.Request.Release != "1.20" || program.Request.Files[0].Name != "sql/ddl.sql" {
		t.Errorf("%v, %+v", p.Jobs(), program)
	}
}

func TestLimitCutsOffTheRemotestFiles(t *testing.T) {
	p := open(t, "-- A.java --\nclass A { B b; }\n-- B.java --\nclass B { C c; }\n-- C.java --\nclass C {}"+strings.Repeat(" ", api.MaxProgramBytes-20)+"\n", Options{}, ".")
	if program, files := load(t, p, "A.java"); files != "B.java" || len(program.LeftOut) != 1 {
		t.Errorf("%s, without %v", files, program.LeftOut)
	}
}

func TestReleaseOfABuild(t *testing.T) {
	for build, want := range map[string]string{
		"-- build.gradle --\next { fv = '1.18.1' }\nimplementation \"org.apache.flink:flink-clients:${fv}\"\n":    "1.18.1 1.20",
		"-- build.gradle.kts --\n// val flinkVersion = \"1.11.0\"\n-- gradle.properties --\nflinkVersion=2.3.0\n": "2.3.0 2.3",
		"-- settings.gradle --\n-- gradle/libs.versions.toml --\n[versions]\nflink = \"2.0.0\"\n":                 "2.0.0 2.2",
		"-- build.sbt --\nval v = \"1.11.2\"\n\"org.apache.flink\" %% \"flink-table-planner\" % v\n":              "1.11.2 1.11",
		"-- pom.xml --\n<project><properties><flink.version>${flink.version}</flink.version></properties>\n":      " ",
	} {
		program, _ := load(t, open(t, build+"-- job.sql --\n", Options{}, "."), "job.sql")
		if got := program.Build.Version + " " + program.Request.Release; got != want {
			t.Errorf("%s: got %q, want %q", build, got, want)
		}
	}
}

func TestOnlyUsedValuesAreAdded(t *testing.T) {
	options := Options{Init: []string{"init.sql"}, Values: map[string]string{"day": " a\nb", "password": "secret"}}
	p := open(t, "-- init.sql --\nSET 'a' = '${day}';\n-- job.sql --\n", options, ".")
	program, _ := load(t, p, "job.sql")
	if files := program.Request.Files; len(p.Jobs()) != 1 || len(files) != 2 || files[1].Text != "day=\\ a\\nb\n" {
		t.Errorf("%v, %+v", p.Jobs(), files)
	}
}
