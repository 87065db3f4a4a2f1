package program

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"tableplay/core/api"
	"tableplay/core/diag"
	"tableplay/core/job"
	"tableplay/core/sample"
	"tableplay/core/streamapi"
	"tableplay/core/typeinfo"
)

// draft is a guess at an element class that is declared in another file.
type draft struct {
	streamapi.MissingClass
	*uses
	// names are all the fields that the program or the data is known to name, in the order found.
	names []string
	// given holds the columns of the data, if any is bound. A draft that has them is not added to.
	given []typeinfo.Field
	// narrow keeps the data's small whole numbers as ints. Longs are tried first, since times need them.
	narrow   bool
	useCount int
}

// mostRuns bounds the runs that drafting takes, each of which finds one more field.
const mostRuns = 40

// draftMissingClasses runs the program again with drafts of the classes that the first run found missing.
// Queries name fields that no code does, so each field that Flink then misses is added, and the program run again.
func draftMissingClasses(j *job.Job, t *text, first *run) {
	drafts := first.newDrafts()
	if len(drafts) == 0 {
		return
	}
	runs := 0
	runOnce := func() {
		runs++
		restart(j)
		t.drafts = nil
		for _, d := range drafts {
			file := d.file(j.Text, t.scala)
			j.Drafts = append(j.Drafts, api.Draft{Class: d.simpleName(), File: file})
			j.Note(diag.Warn(d.Range, "drafted-class", "class", d.simpleName(), "fields", fieldList(d.fields(j.Text))))
			t.drafts = append(t.drafts, parse(file.Text, len(j.Text)+1, strings.HasSuffix(file.Name, ".scala")))
		}
		again := newRun(j, t)
		again.evidence = first.evidence
		again.start()
	}
	// With a draft in place more of the program runs, and may show more of the class.
	rerun := func() (missed string, failure diag.Exception) {
		for grew := true; grew && runs < 2*mostRuns; {
			runOnce()
			grew = false
			for _, d := range drafts {
				grew = d.absorbUses() || grew
			}
		}
		return missedField(j)
	}
	for missed, failure := rerun(); missed != "" && runs < mostRuns; {
		mended := false
		for _, d := range drafts {
			if mended || d.given != nil || slices.Contains(d.names, missed) {
				continue
			}
			d.names = append(d.names, missed)
			next, nextFailure := rerun()
			if mended = next != missed || nextFailure.Class != failure.Class; mended {
				missed, failure = next, nextFailure
			} else {
				d.names = d.names[:len(d.names)-1]
			}
		}
		if !mended {
			rerun()
			break
		}
	}
	// If Flink refuses the program with longs and with ints alike, the second attempt is undone.
	for range 2 {
		if isRefused(j) && slices.ContainsFunc(drafts, func(d *draft) bool { return d.given != nil }) {
			for _, d := range drafts {
				d.narrow = !d.narrow
			}
			rerun()
		}
	}
	doubtRefusals(j, drafts)
}

func isRefused(j *job.Job) bool {
	return slices.ContainsFunc(j.Failures, func(f *diag.Failure) bool { return f.Verdict == diag.Rejected })
}

// restart empties a job, but for what was settled before it ran and the work that it has spent.
func restart(j *job.Job) {
	fresh := job.New(j.Request)
	fresh.Release, fresh.ReleaseReason, fresh.Language, fresh.Budget = j.Release, j.ReleaseReason, j.Language, j.Budget
	*j = *fresh
}

var missedFieldMessage = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`Cannot resolve field \[(\w+)]|(?:Column|identifier|field named|column name|time field) '(\w+)'|` +
		`(\w+) is not a field of`)
})

// missedField returns the first field that Flink looks for in vain.
func missedField(j *job.Job) (string, diag.Exception) {
	for _, failure := range j.Failures {
		message := failure.Message
		if failure.Cause != nil {
			message += "\n" + failure.Cause.Message
		}
		if groups := missedFieldMessage().FindStringSubmatch(message); groups != nil && failure.Verdict == diag.Rejected {
			return cmp.Or(groups[1:]...), failure.Exception
		}
	}
	return "", diag.Exception{}
}

// doubtRefusals keeps a refusal that a wrong guess of ours may have caused from passing for Flink's verdict.
func doubtRefusals(j *job.Job, drafts []*draft) {
	for _, failure := range j.Failures {
		for _, d := range drafts {
			mentions := func(name string) bool { return strings.Contains(failure.Message, name) }
			aboutTypes := slices.ContainsFunc([]string{"Cannot apply", "types", "Invalid function call", "POJO", "Pojo", "rity"},
				mentions)
			if failure.Verdict == diag.Rejected && failure.Stage != diag.Compile &&
				(aboutTypes || d.given == nil && mentions(d.simpleName())) {
				doubt(failure.Explain("drafted-class.refused", "class", d.simpleName(), "exception", failure.Error()),
					"class "+d.simpleName())
			}
		}
	}
}

func (r *run) newDrafts() []*draft {
	var drafts []*draft
	for _, missing := range r.streams.MissingClasses() {
		d := &draft{MissingClass: missing, uses: r.evidence.of(missing.Name)}
		listed := false
		for _, variable := range missing.Streams {
			if fields, named := sample.Infer(r.job, variable); named && d.given == nil {
				d.given = fields
			}
			listed = listed || len(r.usage.columns[variable]) > 0 || r.job.Input(variable) != nil
			d.add(r.usage.columns[variable]...)
		}
		d.absorbUses()
		// A stream of no stated type needs a class only if code reaches into its records, or nothing else names its fields.
		if !missing.Invented || len(d.uses.fields) > 0 || !listed {
			drafts = append(drafts, d)
		}
	}
	return drafts
}

func (d *draft) simpleName() string { return typeinfo.SimpleName(d.Name) }

// absorbUses names the fields that code reaches for, and reports whether there are more uses than there were.
func (d *draft) absorbUses() bool {
	for _, field := range d.uses.fields {
		d.add(field.Name)
	}
	before := d.useCount
	d.useCount = len(d.uses.fields) + len(d.accessors)
	return d.useCount > before
}

func (d *draft) add(names ...string) {
	for _, name := range names {
		if isIdentifier(name) && !slices.ContainsFunc(d.names, func(known string) bool { return sameName(known, name) }) {
			d.names = append(d.names, name)
		}
	}
}

func sameName(a, b string) bool {
	fold := strings.NewReplacer("_", "", " ", "", "-", "")
	return strings.EqualFold(fold.Replace(a), fold.Replace(b))
}

// fields returns the fields of the draft: first those of the constructor, in its order.
func (d *draft) fields(text string) []typeinfo.Field {
	var named []typeinfo.Field
	for _, column := range d.given {
		column.Type = d.declaredAs(column, text)
		if at := slices.IndexFunc(d.names, func(name string) bool { return sameName(name, column.Name) }); at >= 0 {
			column.Name = d.names[at]
		}
		if column.Name = strings.NewReplacer(" ", "_", "-", "_", ".", "_").Replace(column.Name); isIdentifier(column.Name) {
			named = append(named, column)
		}
	}
	for _, name := range d.names {
		if d.given == nil {
			named = append(named, typeinfo.Field{Name: name})
		}
	}
	for i, field := range named {
		if at := slices.IndexFunc(d.uses.fields, func(f typeinfo.Field) bool { return f.Name == field.Name }); at >= 0 {
			named[i].Type = cmp.Or(d.uses.fields[at].Type, field.Type)
		}
	}
	fields := d.fillSlots(named, text)
	for i, field := range fields {
		if field.Type == nil {
			fields[i].Type = guessType(field.Name, text)
		}
	}
	if len(fields) == 0 {
		return []typeinfo.Field{{Name: "id", Type: typeinfo.String}, {Name: "value", Type: typeinfo.Long}}
	}
	return fields
}

// declaredAs returns the type that a class would give to a column of the data.
func (d *draft) declaredAs(column typeinfo.Field, text string) *typeinfo.Type {
	switch class := column.Type.Class; {
	case class == typeinfo.Integer.Class && !d.narrow:
		return typeinfo.Long
	case class != typeinfo.LocalDateTime.Class && class != typeinfo.LocalDate.Class && class != typeinfo.LocalTime.Class:
		return column.Type
	case class == typeinfo.LocalDateTime.Class && usedAsTimestamp(column.Name, text):
		return typeinfo.SQLTimestamp
	}
	return typeinfo.String
}

// fillSlots gives each parameter of the constructor the name that suits it best, and appends the names left over.
func (d *draft) fillSlots(named []typeinfo.Field, text string) []typeinfo.Field {
	fields := slices.Clone(d.slots)
	taken, filled := make([]bool, len(named)), make([]bool, len(fields))
	for wanted := bestSuited; wanted >= 0; wanted-- {
		for i, field := range named {
			for slot := range fields {
				if !taken[i] && !filled[slot] && d.suits(slot, field, slot == i && len(named) == len(fields), text) >= wanted {
					fields[slot].Name, fields[slot].Type = field.Name, cmp.Or(fields[slot].Type, field.Type)
					taken[i], filled[slot] = true, true
				}
			}
		}
	}
	for slot := range fields {
		repeats := slices.ContainsFunc(fields[:slot], func(f typeinfo.Field) bool { return f.Name == fields[slot].Name })
		if !filled[slot] && (fields[slot].Name == "" || repeats) {
			fields[slot].Name = "field" + strconv.Itoa(slot+1)
		}
	}
	for i, field := range named {
		if !taken[i] {
			fields = append(fields, field)
		}
	}
	return fields
}

const bestSuited = 5

// suits rates a name for a parameter, from 0 to bestSuited. InPlace says that it stands at the same position in a whole list.
func (d *draft) suits(position int, field typeinfo.Field, inPlace bool, text string) int {
	slot := d.slots[position]
	guess, sure := field.Type, true
	if guess == nil {
		guess, sure = guessTypeSurely(field.Name, text)
	}
	agrees := slot.Type == nil || (guess == typeinfo.String) == (slot.Type == typeinfo.String)
	switch {
	case sameName(slot.Name, field.Name) || inPlace && d.given != nil || suitsExamples(field.Name, d.examples[position], text):
		return bestSuited
	case inPlace && (guess == slot.Type || !sure):
		return 4
	case sure && guess == slot.Type:
		return 3
	case sure && agrees:
		return 2
	case agrees:
		return 1
	}
	return 0
}

func fieldList(fields []typeinfo.Field) []string {
	list := make([]string, len(fields))
	for i, field := range fields {
		list[i] = field.Name + ": " + typeinfo.SimpleName(field.Type.Class)
	}
	return list
}
