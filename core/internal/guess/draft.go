package guess

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"tableplay/core/internal/data/typeinfo"
	"tableplay/core/internal/job"
	"tableplay/core/internal/lang/jvm/host"
	"tableplay/core/internal/sample"
	"tableplay/grammar/source"
)

// MissingClass is a class of records that reach a table, and that nobody declares. It is Row for rows of unknown fields.
type MissingClass struct {
	Name string
	// Invented says that the program does not even name the class.
	Invented bool
	// Streams are the variables that hold such records, and Range is the place of the first stream.
	Streams []string
	Range   source.Range
	// Listed are the fields that a field list names.
	Listed []string
}

// draft is a guess at an element class that is declared in another file.
type draft struct {
	MissingClass
	*uses
	// names are all the fields that the program or the data is known to name, in the order found.
	names []string
	// given holds the columns of the data, if any is bound. A draft that has them is not added to.
	given []typeinfo.Field
	// narrow keeps the data's small whole numbers as ints. Longs are tried first, since times need them.
	narrow   bool
	useCount int
	// retyped holds the fields whose first guess Flink refused, with the type that it takes.
	retyped map[string]*typeinfo.Type
}

func (k *Clues) newDrafts(j *job.Job, classes []MissingClass) []*draft {
	var drafts []*draft
	for _, missing := range classes {
		d := &draft{MissingClass: missing, uses: k.usesOf(missing.Name), retyped: map[string]*typeinfo.Type{}}
		listed := len(missing.Listed) > 0
		for _, variable := range missing.Streams {
			if fields, named := sample.Infer(j, variable); named && d.given == nil {
				d.given = fields
			}
			listed = listed || len(k.columns[variable])+len(k.Labels[variable]) > 0 || j.Input(variable) != nil
			d.add(k.columns[variable]...)
		}
		d.add(missing.Listed...)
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

var separators = strings.NewReplacer("_", "", " ", "", "-", "")

func sameName(a, b string) bool {
	return strings.EqualFold(separators.Replace(a), separators.Replace(b))
}

// fields returns the fields of the draft: first those of the constructor, in its order.
func (d *draft) fields(text string) []typeinfo.Field {
	var named []typeinfo.Field
	for _, column := range d.given {
		column.Type = d.declaredAs(column, text)
		if at := slices.IndexFunc(d.names, func(name string) bool { return sameName(name, column.Name) }); at >= 0 {
			column.Name = d.names[at]
		}
		column.Name = strings.NewReplacer(" ", "_", "-", "_", ".", "_").Replace(column.Name)
		if isIdentifier(column.Name) {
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
			fields[i].Type = cmp.Or(d.retyped[field.Name], guessType(field.Name, text))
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
	ratings := d.rate(named, text)
	for wanted := bestSuited; wanted >= 0; wanted-- {
		for i, field := range named {
			for slot := range fields {
				if isTimeName(field.Name) { // by custom it follows the ids
					slot = len(fields) - 1 - slot
				}
				if !taken[i] && !filled[slot] && ratings[slot][i] >= wanted {
					fields[slot].Name, fields[slot].Type = field.Name, cmp.Or(fields[slot].Type, field.Type)
					taken[i], filled[slot] = true, true
				}
			}
		}
	}
	hasTime := slices.ContainsFunc(named, func(f typeinfo.Field) bool { return isTimeName(f.Name) })
	for slot := range slices.Backward(fields) {
		if !hasTime && fields[slot].Name == "" && fields[slot].Type == typeinfo.Long && slot > 0 {
			fields[slot].Name, hasTime = "timestamp", true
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

// mayHold is false for a column of text against a parameter that is a number, which shows that the data has another order.
func mayHold(parameter, column typeinfo.Field) bool {
	return parameter.Type == nil || column.Type != typeinfo.String || host.Unbox(parameter.Type.Class) == ""
}

const bestSuited = 5

// rate returns, for each parameter of the constructor, how well each of the names suits it, from 0 to bestSuited.
func (d *draft) rate(named []typeinfo.Field, text string) [][]int {
	if len(d.slots) == 0 {
		return nil
	}
	inOrder := len(named) == len(d.slots) && (d.given == nil || slices.EqualFunc(d.slots, named, mayHold))
	guessed, sure := slices.Clone(named), make([]bool, len(named))
	for i, field := range named {
		sure[i] = true
		if field.Type == nil {
			guessed[i].Type, sure[i] = guessTypeSurely(field.Name, text)
		}
	}
	ratings, code := make([][]int, len(d.slots)), squeeze(text)
	for position, slot := range d.slots {
		isExemplified := exemplifies(d.examples[position], code)
		for i, field := range guessed {
			rating := bestSuited
			if !isExemplified(field.Name) {
				rating = d.suits(slot, field, sure[i], inOrder && i == position)
			}
			ratings[position] = append(ratings[position], rating)
		}
	}
	return ratings
}

// suits rates a field, whose type may be a guess, for a parameter. InPlace says that it stands at the same position in a whole list.
func (d *draft) suits(slot, field typeinfo.Field, sure, inPlace bool) int {
	guess := field.Type
	agrees := slot.Type == nil || (guess == typeinfo.String) == (slot.Type == typeinfo.String)
	switch {
	case sameName(slot.Name, field.Name) || inPlace && d.given != nil:
		return bestSuited
	case inPlace && (guess == slot.Type || !sure), d.given != nil && isTimeName(field.Name) && slot.Type == typeinfo.Long:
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
