package sample

import (
	"math"
	"strings"
	"time"

	"tableplay/core/internal/data/typeinfo"
	"tableplay/core/internal/data/value"
	"tableplay/core/internal/diag"
)

// conventions are the ways in which one file spells its values.
type conventions struct {
	decimal byte
	// decimalUnproven says that neither an option nor a value has shown which the decimal mark is.
	decimalUnproven bool
	orders          dateOrders
	// epoch is the option of that name. Without it, each field finds its own unit.
	epoch  string
	zone   *time.Location
	object func(t *typeinfo.Type, text string) (value.Value, error)
	// inferredKeys holds the JSON keys from which an inferred type's fields were made.
	inferredKeys map[*typeinfo.Type][]string
}

// sampleCell is a value from the data, with the field that it is for.
type sampleCell struct {
	text string
	line int
	to   *leaf
}

// settleConventions takes the decimal mark, the order of dates and the unit of epoch numbers from the options,
// or else from the values.
func (d *data) settleConventions(samples []sampleCell) *diag.Failure {
	if refusal := d.settleDecimal(samples); refusal != nil {
		return refusal
	}
	d.settleDates(samples)
	d.settleEpochs(samples)
	return nil
}

func (d *data) settleDates(samples []sampleCell) {
	dated, shortYears := map[*leaf]bool{}, false
	for _, sample := range samples {
		if !sample.to.isTemporal() && sample.to.greatest != math.MaxInt64 {
			continue
		}
		m, ok := parseMoment(sample.text)
		if !ok {
			continue
		}
		d.orders, shortYears = d.orders.narrowedBy(m.orders), shortYears || m.shortYear
		if !sample.to.isTemporal() && !dated[sample.to] {
			dated[sample.to] = true
			d.remark("sample-data.dates-as-epoch", "field", sample.to.name)
		}
	}
	if d.options.DateOrder != "" {
		d.orders = orderNamed(d.options.DateOrder)
	}
	remarks := map[dateOrders]string{dayFirst: "sample-data.day-first", monthFirst: "sample-data.month-first", yearFirst: "sample-data.year-first"}
	if remark, settled := remarks[d.orders]; settled {
		d.options.DateOrder = d.orders.names()[0]
		d.remark(remark)
	}
	if shortYears {
		d.remark("sample-data.short-years")
	}
}

func (d *data) settleEpochs(samples []sampleCell) {
	d.epoch = d.options.Epoch
	units := map[string]bool{}
	for _, sample := range samples {
		n, isNumber := parseEpoch(sample.text)
		if !sample.to.isTemporal() || !isNumber || !sample.to.noteEpoch(sample.text, n) {
			continue
		}
		unit, sure := guessEpochUnit(n)
		units[unit] = true
		if !sure && d.epoch == "" {
			d.warn(sample.line, sample.to.name,
				ambiguity("epoch", []string{epochSeconds, epochMillis}, "sample-data.small-epoch", "value", sample.text))
		}
	}
	for unit, remark := range map[string]string{epochSeconds: "sample-data.in-seconds", epochMillis: "sample-data.in-milliseconds"} {
		if d.epoch == unit && len(units) > 0 || d.epoch == "" && units[unit] && len(units) == 1 {
			d.options.Epoch = unit
			d.remark(remark)
		}
	}
}

func (d *data) settleDecimal(samples []sampleCell) *diag.Failure {
	if d.options.Decimal == "" {
		var votes markVotes
		for _, sample := range samples {
			if sample.to.form <= decimalForm {
				votes.count(sample.text)
			}
		}
		d.decimalUnproven = votes == markVotes{}
		for _, sample := range samples {
			if d.decimalUnproven && dependsOnMark(sample.to, sample.text) {
				return d.fail(sample.line, sample.to.name, ambiguousDecimal("sample-data.decimal-mark", sample.text))
			}
		}
		d.options.Decimal = string(votes.winner())
	}
	d.decimal = d.options.Decimal[0]
	if d.decimal == ',' {
		d.remark("sample-data.decimal-comma")
	}
	return nil
}

// dependsOnMark reports whether a value could be misread while the decimal mark is unknown. Two spellings are taken as
// clean files have them: 1,234 in a whole-number field, and 1.234 in a field with fractions.
func dependsOnMark(to *leaf, text string) bool {
	odd := ","
	if to.form == integerForm {
		odd = "."
	}
	return to.form <= decimalForm && strings.Contains(text, odd) && new(markVotes).count(text)
}

func ambiguousDecimal(key, text string, args ...any) *problem {
	return ambiguity("decimal", []string{".", ","}, key, append(args, "value", text)...)
}
