package check

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"sync"

	"tableplay/core/api"
	"tableplay/internal/project"
)

// doubts are what the project knows, and the engine does not, against a job's refusals.
type doubts struct {
	*checker
	program *project.Program
	release string
	// neighbour plans the job on the release on the other side of the build's version. It is nil if the version is one of ours.
	neighbour  func() *api.Plans
	lastReason string
}

func (c *checker) doubtsOf(program *project.Program, request api.Request, plans *api.Plans) *doubts {
	d := &doubts{checker: c, program: program, release: plans.Release}
	if c.Release == "" && program.Build.Version != "" && !program.Build.IsExact() {
		other, after := program.Build.Neighbours()
		if other.String() == plans.Release {
			other = after
		}
		d.neighbour = sync.OnceValue(func() *api.Plans { return c.plan(request, other.String(), false) })
	}
	return d
}

// weigh makes a refusal a finding that was not checked, if there is reason to doubt it. It reports whether the finding is worth telling.
func (d *doubts) weigh(f *Finding, diagnostic api.Diagnostic) bool {
	if f.Level != Error {
		// These tell what the release that answers lacks, which is not the build's.
		return d.neighbour == nil || f.Level != Warning || f.Code != "not-in-release" && f.Code != "ignored-option"
	}
	reason := d.reasonAgainst(diagnostic)
	if reason == "" {
		return true
	}
	// One finding is enough for a script that is in doubt as a whole.
	isRepeat := reason == d.lastReason && d.program.Request.Language == api.SQL
	d.lastReason = reason
	f.Level, f.Message, f.Flink, f.Fixes = Unchecked, reason+" "+f.Message, nil, nil
	return !isRepeat
}

var (
	createsTable = regexp.MustCompile(`(?i)\bCREATE\s+(?:\w+\s+){0,3}?(?:TABLE|VIEW|CATALOG)\b`)
	readsValues  = regexp.MustCompile(`(?i)\bVALUES\b`)
	readsByCall  = regexp.MustCompile(`(?i)\bFROM\s+TABLE\s*\(`)
	signOfFlink  = regexp.MustCompile(`(?i)\bWITH\s*\(\s*'|'connector|\bWATERMARK\b|\bNOT\s+ENFORCED\b|\bPROCTIME\b|\bSET\s+'|\bSTATEMENT\s+SET\b|\w\x60?\s+STRING\s*[,)]`)
	signOfTable  = regexp.MustCompile(`(?i)\bCREATE\s+TABLE\b`)
	signOfHive   = regexp.MustCompile(`(?i)\bTBLPROPERTIES\b|\bSTORED\s+AS\b`)
)

// reasonAgainstScript is for the scripts that lie beside jobs and are none, and for those that count on a platform's catalog.
func (d *doubts) reasonAgainstScript(refusal api.Diagnostic) string {
	text := d.scripts()
	lacksName := refusal.Missing || refusal.Code == "sql-unknown-column" && readsByCall.MatchString(text)
	switch script := d.declaredElsewhere(refusal); {
	case script != "":
		return d.say("%s declares this name. If that runs first, say so with --init.", "%s 声明了这个名字。如果它先运行，请用 --init 指明。", script)
	case lacksName && !createsTable.MatchString(text) && !readsValues.MatchString(text):
		return d.say("This script declares no table, so it may count on a catalog. Give the tables with --init.", "这个脚本没有声明任何表，可能依赖外部 catalog。请用 --init 提供这些表。")
	case signOfTable.MatchString(text) && !signOfFlink.MatchString(text):
		return d.say("Nothing in this script is particular to Flink, so it may be for another database.", "这个脚本里没有任何 Flink 特有的写法，它可能是给别的数据库用的。")
	case signOfHive.MatchString(text):
		return d.say("This script has Hive's syntax, and its dialect may be set elsewhere.", "这个脚本含有 Hive 语法，方言可能是在别处设置的。")
	}
	return ""
}

// scripts returns the text of a script with its initialisation.
func (d *doubts) scripts() string {
	text := d.program.Request.Program
	for _, file := range d.program.Request.Files {
		if project.LanguageOf(file.Name) == api.SQL {
			text += "\n" + file.Text
		}
	}
	return text
}

func (d *doubts) reasonAgainst(refusal api.Diagnostic) string {
	if d.program.Request.Language == api.SQL {
		if reason := d.reasonAgainstScript(refusal); reason != "" {
			return reason
		}
	}
	if strings.HasSuffix(refusal.Flink.Class, ".SqlParserException") && strings.Contains(d.program.Request.SourceFiles().Text, "SqlDialect.HIVE") {
		return d.say("The job can switch to Hive's dialect, which may accept this.", "这个作业可能切换到 Hive 方言，那里也许会接受这种写法。")
	}
	if left := d.program.LeftOut; len(left) > 0 {
		return d.say("The job needs more than 1 MB of files, so %s was left out.", "作业所需的文件超过 1 MB，所以没有加入 %s。", left[0])
	}
	if d.neighbour != nil && !d.holdsBetweenReleases(refusal) {
		return d.say("The build names Flink %s, which tableplay does not have, and which may accept what %s refuses here.",
			"构建文件指定的是 Flink %s，tableplay 没有这个版本；%s 在这里拒绝的写法，它也许会接受。", d.program.Build.Version, d.release)
	}
	return ""
}

// misspellings are the refusals that no release would spare a job.
var misspellings = []string{"sql-unknown-table", "sql-unknown-column", "sql-missing-comma", "unknown-field", "unknown-view"}

// holdsBetweenReleases reports whether a refusal is one that the releases on both sides of the build's make, or a mere misspelling.
func (d *doubts) holdsBetweenReleases(refusal api.Diagnostic) bool {
	if refusal.Flink.Stage == "compile" && refusal.Code != "syntax" {
		return false
	}
	other := d.neighbour()
	isSame := func(o api.Diagnostic) bool {
		return o.Flink != nil && o.Code == refusal.Code && o.Range.Start == refusal.Range.Start
	}
	return other.Release != d.release && slices.ContainsFunc(other.Diagnostics, isSame) ||
		slices.Contains(misspellings, refusal.Code) && !accepts(other, refusal)
}

var (
	declaration = regexp.MustCompile("(?i)\\bCREATE\\s+(?:OR\\s+REPLACE\\s+)?(?:TEMPORARY\\s+)?(?:SYSTEM\\s+)?" +
		"(?:TABLE|VIEW|FUNCTION|CATALOG|DATABASE)\\s+(?:IF\\s+NOT\\s+EXISTS\\s+)?([\\pL\\pN_$.`-]+)")
	namePart = regexp.MustCompile(`[\pL\pN_$-]+`)
)

// declarationsIn returns, for each name that a script creates, the first script that does.
func declarationsIn(p *project.Project) map[string]string {
	scripts := map[string]string{}
	for path, text := range p.Scripts() {
		for _, match := range declaration.FindAllStringSubmatch(text, -1) {
			parts := namePart.FindAllString(match[1], -1)
			if len(parts) == 0 {
				continue
			}
			name := strings.Clone(strings.ToLower(parts[len(parts)-1]))
			scripts[name] = cmp.Or(scripts[name], path)
		}
	}
	return scripts
}

// declaredElsewhere returns another script that creates what a script lacks. Deployments run several in one session or catalog.
func (d *doubts) declaredElsewhere(refusal api.Diagnostic) string {
	if !refusal.Missing {
		return ""
	}
	written := d.program.Request.SourceFiles().Code(refusal.Range)
	written, _, _ = strings.Cut(written, "(")
	for _, name := range slices.Backward(namePart.FindAllString(strings.ToLower(written), -1)) {
		isOwn := slices.ContainsFunc(declaration.FindAllStringSubmatch(d.scripts(), -1), func(match []string) bool {
			return slices.Contains(namePart.FindAllString(strings.ToLower(match[1]), -1), name)
		})
		if script := d.declarations()[name]; script != "" && !isOwn {
			return script
		}
	}
	return ""
}
