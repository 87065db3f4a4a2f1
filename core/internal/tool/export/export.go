// Package export writes a job as a Maven project that runs it on real Flink, with its sample data.
//
// The program stays the user's own text. Only its sources, its sinks and the set-up that served them are changed.
// Start at [Project]; addProgram and addScript list the changes in their order.
package export

import (
	"path"
	"slices"
	"strings"
	"unicode"

	"tableplay/core/api"
	"tableplay/core/internal/catalog"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/expr/exprtext"
	"tableplay/core/internal/job"
	"tableplay/core/internal/plan/logical"
	"tableplay/core/release"
	"tableplay/grammar/jvm"
)

func template(name string, pairs ...string) string {
	return strings.NewReplacer(pairs...).Replace(templateText(name))
}

// Job is what there is to export.
type Job struct {
	// Job is built for a release that has the DSL alone, and has not failed.
	*job.Job
	// Table is the one whose rows are to be printed.
	Table *catalog.Table
	// Sources are the streams of sample data that it reads, and Timed names those that get a connector's timestamps.
	Sources []*logical.Stream
	Timed   map[string]bool
	// Notes are further lines for the README.
	Notes []string
	// Observed are the results that the project's tests look at.
	Observed []Observed
}

// project gathers the files.
type project struct {
	Job
	files         []api.File
	mainClass     string
	usesTables    bool     // SampleTables is needed
	usesStandIns  bool     // StandIn is needed
	usesAscending bool     // SampleStreams is needed
	imported      []string // what the project's sources import
}

// Project returns the files of the project. The error is a *diag.Failure.
func Project(j Job) (api.Project, error) {
	p := &project{Job: j}
	add, readme := p.addProgram, "README.md"
	if j.Language == api.SQL {
		add, readme = p.addScript, "script-README.md"
	}
	if err := add(); err != nil {
		return api.Project{}, err
	}
	version := j.Release.Recorded()
	scalaPlugin, oldAssigners := "", ""
	if j.Language == api.Scala {
		version, scalaPlugin = j.Release.RecordedInScala(), template("scala-plugin.xml")
	}
	if j.Has(release.AssignerAdapters) {
		oldAssigners = template("old-assigners.java")
	}
	dependencies := p.dependencies()
	p.add("pom.xml", template("pom.xml", "@VERSION@", version, "@MAIN@", p.mainClass, "@DEPENDENCIES@", dependencies, "@SCALA@", scalaPlugin))
	p.add("README.md", template(readme, "@VERSION@", version, "@MAIN@", p.mainClass, "@NOTES@\n", p.notes()))
	p.add("src/main/java/sample/SampleData.java",
		template("SampleData.java", "@ZONE@", exprtext.Quote(j.TimeZone()), "@JVM_ZONE@", setJVMZone(j.Request.Options.JVMTimeZone),
			"@INTERVAL@", p.watermarkInterval(), "@OLD_ASSIGNERS@", oldAssigners))
	p.add("src/main/java/sample/SampleRecords.java", template("SampleRecords.java"))
	p.add("src/main/java/sample/Results.java", template("Results.java"))
	if p.usesAscending {
		p.add("src/main/scala/sample/SampleStreams.scala", template("SampleStreams.scala"))
	}
	if p.usesTables {
		p.add("src/main/java/sample/SampleTables.java", template("SampleTables.java"))
		factories := "sample.SampleTables\n"
		if p.usesStandIns {
			factories += "sample.StandIn\n"
			for _, name := range []string{"StandIn.java", "StandInSource.java", "StandInSink.java"} {
				p.add("src/main/java/sample/"+name, template(name))
			}
		}
		p.add("src/main/resources/META-INF/services/org.apache.flink.table.factories.Factory", factories)
	}
	slices.SortFunc(p.files, func(a, b api.File) int { return strings.Compare(a.Name, b.Name) })
	return api.Project{Files: p.files}, nil
}

// watermarkInterval is also how far a table's watermark must advance to be sent at once.
func (p *project) watermarkInterval() string {
	switch {
	case p.Request.Options.WatermarkAtEnd:
		return "36500 d"
	case strings.Contains(p.Facts.Outline.Text(), ".rowtime"):
		return "1 ms" // a list of fields with a rowtime refuses 0
	}
	return "0 ms"
}

func (p *project) add(name, text string) { p.files = append(p.files, api.File{Name: name, Text: text}) }

func (p *project) notes() string {
	var text string
	for _, note := range p.Notes {
		text += "- " + note + "\n"
	}
	return text
}

// cannot is the refusal to export, for a reason.
func cannot(reason diag.Text) *diag.Failure {
	failure := diag.Unsupported("%s", reason.In("en"))
	failure.Text = reason
	return failure
}

func (p *project) addProgram() error {
	e := newEditor(p)
	standIns, err := p.replaceWithStandIns(p.isReadBack)
	if err != nil {
		return err
	}
	for _, edit := range standIns {
		e.replace(edit.Range, edit.Text)
	}
	if err := e.replaceSources(); err != nil {
		return err
	}
	e.replaceConnectors()
	e.replaceSetUp()
	e.fillLeftOut()
	if err := e.keepObserved(); err != nil {
		return err
	}
	e.printResult()
	e.dropUnused()
	text := e.apply()
	if e.isSnippet() {
		text = wrapSnippet(text, p.Language, p.Environments)
	}
	main := p.addSource(text, p.Language, "")
	if p.mainClass = mainClassOf(main); p.mainClass == "" {
		return cannot(diag.Say("export.no-main"))
	}
	classes := slices.Clone(p.Request.Files)
	for _, draft := range p.Drafts {
		classes = append(classes, draft.File)
		p.Notes = append(p.Notes, diag.Say("export.draft", "class", draft.Class).In("en"))
	}
	for _, class := range classes {
		if class.IsResource() {
			p.add("src/main/resources"+path.Clean("/"+strings.ReplaceAll(class.Name, `\`, "/")), class.Text)
			continue
		}
		language := api.Java
		if path.Ext(class.Name) == ".scala" {
			language = api.Scala
		}
		p.addSource(class.Text, language, packageOf(strings.TrimSuffix(class.Name, path.Ext(class.Name)), main))
	}
	return nil
}

// addSource files a source under its package and its public class. One without a package is put in fallback.
func (p *project) addSource(text string, language api.Language, fallback string) *jvm.File {
	file := parse(text, language)
	if file.Package == "" && fallback != "" {
		text = "package " + fallback + terminator(language) + "\n\n" + text
		file = parse(text, language)
	}
	name := ""
	for _, stmt := range file.Body {
		if class, ok := stmt.(*jvm.Class); ok && (name == "" || class.Has("public") || class.Kind == jvm.Object) {
			name = class.Name.Name
		}
	}
	for _, imported := range file.Imports {
		p.imported = append(p.imported, imported.Path)
	}
	folder := path.Join("src/main", string(language), safeName(strings.ReplaceAll(file.Package, ".", "/"), "/"))
	p.add(folder+"/"+safeName(name, "$")+"."+string(language), text)
	return file
}

// packageOf returns the package in which a file expects a class.
func packageOf(class string, file *jvm.File) string {
	for _, imported := range file.Imports {
		if owner, ok := strings.CutSuffix(imported.Path, "."+class); ok {
			return owner
		}
	}
	for _, imported := range file.Imports {
		if root, _, _ := strings.Cut(file.Package, "."); imported.Wildcard && !isPlatform(imported.Path) && strings.HasPrefix(imported.Path, root+".") {
			return imported.Path
		}
	}
	return file.Package
}

func mainClassOf(file *jvm.File) string {
	for _, stmt := range file.Body {
		if class, ok := stmt.(*jvm.Class); ok && hasMain(class) {
			return safeName(strings.TrimPrefix(file.Package+"."+class.Name.Name, "."), ".$")
		}
	}
	return ""
}

func hasMain(class *jvm.Class) bool {
	return class.Extends != nil && class.Extends.Name == "App" || slices.ContainsFunc(class.Members, func(member jvm.Stmt) bool {
		method, ok := member.(*jvm.Method)
		return ok && method.Name.Name == "main"
	})
}

// safeName keeps a name from the program from leaving its folder, or becoming markup.
func safeName(name, alsoAllowed string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) || strings.ContainsRune(alsoAllowed, r) {
			return r
		}
		return '_'
	}, name)
}

// setJVMZone returns the line that gives the JVM the zone that was asked for, if one was.
func setJVMZone(zone string) string {
	if zone == "" {
		return ""
	}
	return "        java.util.TimeZone.setDefault(java.util.TimeZone.getTimeZone(java.time.ZoneId.of(" + exprtext.Quote(zone) + ")));\n"
}
