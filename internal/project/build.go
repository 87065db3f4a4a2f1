package project

import (
	"cmp"
	"encoding/xml"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"tableplay/core/api"
	"tableplay/core/release"
)

// Build is the version of Flink that a build file names.
type Build struct {
	File, Version string
}

// IsExact reports whether the version is of a release that tableplay has.
func (b Build) IsExact() bool {
	_, known := release.Parse(b.Version)
	return known
}

// Neighbours returns the releases of ours just before and after a version that is not exact. At either end they are the same.
func (b Build) Neighbours() (before, after release.Release) {
	before, after = release.All[0], release.Latest
	for _, r := range release.All {
		if rank(r.String()) <= rank(b.Version) {
			before = r
		} else {
			return before, r
		}
	}
	return before, after
}

func rank(version string) int {
	parts := append(strings.Split(version, "."), "")
	major, _ := strconv.Atoi(parts[0])
	minor, _ := strconv.Atoi(parts[1])
	return major*1000 + minor
}

// apply makes a request answer as the nearest release.
func (b Build) apply(request *api.Request) {
	before, after := b.Neighbours()
	switch isCode := request.Language != api.SQL; {
	case b.Version == "":
	case b.IsExact():
		request.Release = before.String()
	case isCode && rank(b.Version) < rank("1.11"): // The engine is lenient with such code only if it picks the release.
	case isCode && rank(b.Version) < rank("1.16"):
		request.BuiltFor = b.Version
	default:
		request.Release = after.String()
	}
}

var buildFiles = []string{"pom.xml", "build.gradle", "build.gradle.kts", "settings.gradle", "settings.gradle.kts", "build.sbt"}

func hasBuildFile(folder string) bool {
	return slices.ContainsFunc(buildFiles, func(name string) bool { return exists(filepath.Join(folder, name)) })
}

// builds reads each folder's build files once.
type builds struct {
	lock    sync.Mutex
	folders map[string]*module
}

// module is what the build files of one folder say.
type module struct {
	folder string
	parent *module
	// versions are those of the dependencies on Flink, as written, and properties what they may refer to.
	versions   []Build
	properties map[string]Build
}

func newBuilds() *builds { return &builds{folders: map[string]*module{}} }

// moduleOf returns the innermost module that holds an absolute folder, or nil. The search ends at the top of a repository.
func (b *builds) moduleOf(folder string) *module {
	m, known := b.folders[folder]
	if known {
		return m
	}
	if above := filepath.Dir(folder); above != folder && !exists(filepath.Join(folder, ".git")) {
		m = b.moduleOf(above)
	}
	if hasBuildFile(folder) {
		m = &module{folder: folder, parent: m, properties: map[string]Build{}}
		m.read()
	}
	b.folders[folder] = m
	return m
}

// rootOf returns the folder of the whole build whose sources hold a path, or "". It is relative if the path is.
func (b *builds) rootOf(path string) string {
	key := absolute(path)
	m := b.moduleOf(key)
	if m == nil || m.folder != key && !strings.HasPrefix(key+string(filepath.Separator), filepath.Join(m.folder, "src")+string(filepath.Separator)) {
		return ""
	}
	for m.parent != nil {
		m = m.parent
	}
	if relative, err := filepath.Rel(absolute("."), m.folder); err == nil && !filepath.IsAbs(path) {
		return relative
	}
	return m.folder
}

var (
	versionNumber = regexp.MustCompile(`^[12]\.\d+(\.\d+)?`)
	reference     = regexp.MustCompile(`^\$?\{?([\w.-]+)\}?$`)
)

// of returns the version for a file: that of a dependency, or else of a property with the usual name.
func (b *builds) of(path string) Build {
	b.lock.Lock()
	defer b.lock.Unlock()
	innermost := b.moduleOf(filepath.Dir(absolute(path)))
	for m := innermost; m != nil; m = m.parent {
		for _, written := range slices.Concat(m.versions, []Build{{Version: "flink.version"}, {Version: "flinkVersion"}, {Version: "flink_version"}, {Version: "flink"}}) {
			if found := innermost.expand(written); found.Version != "" {
				return found
			}
		}
	}
	return Build{}
}

func (m *module) expand(written Build) Build {
	const mostReferences = 8
	for range mostReferences {
		if number := versionNumber.FindString(written.Version); number != "" {
			return Build{File: written.File, Version: number}
		}
		match := reference.FindStringSubmatch(written.Version)
		if match == nil {
			break
		}
		written = Build{}
		for owner := m; owner != nil; owner = owner.parent {
			written = cmp.Or(written, owner.properties[match[1]])
		}
	}
	return Build{}
}

// coreArtifact matches the parts of Flink that carry its version. Connectors have versions of their own.
const coreArtifact = `flink-(?:table|streaming|clients|core|java|scala)[\w.${}-]*`

var (
	isCoreArtifact = regexp.MustCompile(`^` + coreArtifact + `$`)
	// Gradle's "org.apache.flink:flink-core:1.20.1", and sbt's "org.apache.flink" % "flink-core" % flinkVersion.
	scriptDependency = regexp.MustCompile(`org\.apache\.flink(?::|"\s*%+\s*")` + coreArtifact + `(?::|"\s*%\s*"?)([\w.${}-]+)`)
	scriptProperty   = regexp.MustCompile(`(?m)([\w.]+)\s*(?::\s*String\s*)?:?=\s*["']?([12]\.\d+[\w.-]*)`)
	scriptComment    = regexp.MustCompile(`(?m)^\s*(//|#).*`)
)

func (m *module) read() {
	m.readPOM(filepath.Join(m.folder, "pom.xml"))
	for _, name := range slices.Concat(buildFiles[1:], []string{"gradle.properties", "gradle/libs.versions.toml"}) {
		file := filepath.Join(m.folder, name)
		data, _ := os.ReadFile(file) // Most of them are missing.
		text := scriptComment.ReplaceAllString(string(data), "")
		for _, match := range scriptDependency.FindAllStringSubmatch(text, -1) {
			m.versions = append(m.versions, Build{file, match[1]})
		}
		for _, match := range scriptProperty.FindAllStringSubmatch(text, -1) {
			m.properties[strings.TrimPrefix(match[1], "ext.")] = Build{file, match[2]}
		}
	}
}

func (m *module) readPOM(path string) {
	file, err := os.Open(path)
	if err != nil {
		return
	}
	defer func() { _ = file.Close() }()
	type dependency struct {
		Group    string `xml:"groupId"`
		Artifact string `xml:"artifactId"`
		Version  string `xml:"version"`
	}
	var pom struct {
		Properties struct {
			All []struct {
				XMLName xml.Name
				Value   string `xml:",chardata"`
			} `xml:",any"`
		} `xml:"properties"`
		Dependencies []dependency `xml:"dependencies>dependency"`
		Managed      []dependency `xml:"dependencyManagement>dependencies>dependency"`
	}
	decoder := xml.NewDecoder(file)
	decoder.CharsetReader = func(_ string, in io.Reader) (io.Reader, error) { return in, nil } // What is read here is ASCII.
	_ = decoder.Decode(&pom)                                                                   // What stands before a mistake still counts.
	for _, property := range pom.Properties.All {
		m.properties[property.XMLName.Local] = Build{path, strings.TrimSpace(property.Value)}
	}
	for _, d := range slices.Concat(pom.Dependencies, pom.Managed) {
		if strings.TrimSpace(d.Group) == "org.apache.flink" && isCoreArtifact.MatchString(strings.TrimSpace(d.Artifact)) {
			m.versions = append(m.versions, Build{path, strings.TrimSpace(d.Version)})
		}
	}
}
