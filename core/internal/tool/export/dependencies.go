package export

import (
	"fmt"
	"slices"
	"strings"

	"tableplay/core/api"
	"tableplay/core/internal/diag"
)

// libraries pairs the packages that jobs often use with their artifacts, as group:artifact:version:scope.
var libraries = [][2]string{
	{"lombok.", "org.projectlombok:lombok:1.18.36:provided"},
	{"com.alibaba.fastjson.", "com.alibaba:fastjson:1.2.83:compile"},
	{"com.alibaba.fastjson2.", "com.alibaba.fastjson2:fastjson2:2.0.53:compile"},
	{"com.google.gson.", "com.google.code.gson:gson:2.11.0:compile"},
	{"com.google.common.", "com.google.guava:guava:33.3.1-jre:compile"},
	{"com.fasterxml.jackson.", "com.fasterxml.jackson.core:jackson-databind:2.18.2:compile"},
}

// withoutDependencies is for a part of Flink that a cluster lacks. It would bring all of Flink's core into the jar.
const withoutDependencies = `      <exclusions>
        <exclusion>
          <groupId>*</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
`

// isPlatform reports whether a name belongs to Java, Scala, Flink or what Flink brings along.
func isPlatform(name string) bool {
	return slices.ContainsFunc(strings.Fields("java. javax. scala. sample. org.slf4j. org.apache.commons.lang3. org.apache.flink."),
		func(prefix string) bool { return strings.HasPrefix(name+".", prefix) }) && !strings.Contains(name, ".connectors.")
}

func (p *project) dependencies() string {
	flink := func(artifact, scope string) string {
		return "org.apache.flink:" + artifact + ":${flink.version}:" + scope
	}
	planner := "flink-table-planner-loader"
	if p.Language == api.Scala {
		// Behind its loader the planner has a Scala of its own, and so does not know the job's tuples and case classes.
		planner, p.Notes = "flink-table-planner_2.12", append(p.Notes, diag.Say("export.planner").In("en"))
	}
	artifacts := []string{
		flink("flink-clients", "provided"), flink("flink-table-api-java-bridge", "provided"),
		flink(planner, "provided"), flink("flink-table-runtime", "provided"), "org.slf4j:slf4j-nop:1.7.36:provided",
	}
	if p.Language == api.Scala {
		artifacts = append(artifacts, flink("flink-table-api-scala-bridge_2.12", "compile"), flink("flink-table-api-scala_2.12", "compile"))
		artifacts = append(artifacts, flink("flink-streaming-scala_2.12", "provided"))
		for _, part := range []string{"library", "reflect", "compiler"} {
			artifacts = append(artifacts, "org.scala-lang:scala-"+part+":2.12.20:provided")
		}
	}
	for _, imported := range p.imported {
		i := slices.IndexFunc(libraries, func(library [2]string) bool { return strings.HasPrefix(imported+".", library[0]) })
		if i >= 0 && !slices.Contains(artifacts, libraries[i][1]) {
			artifacts = append(artifacts, libraries[i][1])
		} else if i < 0 && !isPlatform(imported) && !p.holds(imported) {
			p.Notes = append(p.Notes, diag.Say("export.library", "import", imported).In("en"))
		}
	}
	var xml strings.Builder
	for _, artifact := range artifacts {
		xml.WriteString("    <dependency>\n")
		for i, part := range strings.Split(artifact, ":") {
			fmt.Fprintf(&xml, "      <%s>%s</%[1]s>\n", []string{"groupId", "artifactId", "version", "scope"}[i], part)
		}
		if strings.HasPrefix(artifact, "org.apache.flink:") && strings.HasSuffix(artifact, ":compile") {
			xml.WriteString(withoutDependencies)
		}
		xml.WriteString("    </dependency>\n")
	}
	return xml.String()
}

// holds reports whether the project has the source of a class or a package.
func (p *project) holds(name string) bool {
	return slices.ContainsFunc(p.files, func(file api.File) bool { return strings.Contains(file.Name, "/"+strings.ReplaceAll(name, ".", "/")) })
}
