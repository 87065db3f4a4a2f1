// Package cast converts values from one logical type to another, as the code that Flink's planner generates does.
// Whether the API accepts a cast in the first place is a matter for package types. Start at [Rules.New].
package cast

import (
	"strings"
	"time"
	"unicode/utf8"

	"tableplay/core/internal/data/value"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/diag/limit"
	"tableplay/core/release"
	"tableplay/core/types"
)

// CodeGenException is what the planner throws when it has no code for an expression.
const CodeGenException = "org.apache.flink.table.planner.codegen.CodeGenException"

// Func converts a value that is not NULL. A failure is the exception that a running job would throw.
type Func func(value.Value) (value.Value, *diag.Failure)

// Rules are the casts of one release in one session. A nil Zone is UTC.
type Rules struct {
	Release release.Release
	Zone    *time.Location
	// Legacy is the option table.exec.legacy-cast-behaviour.
	Legacy bool
}

// IsLegacy reports whether casts give NULL in place of failing, and neither pad nor trim.
func (r Rules) IsLegacy() bool { return r.Legacy || r.Release.Has(release.LegacyCasts) }

func same(v value.Value) (value.Value, *diag.Failure) { return v, nil }

func always(convert func(value.Value) value.Value) Func {
	return func(v value.Value) (value.Value, *diag.Failure) { return convert(v), nil }
}

// New returns the conversion between two types, or the planner's refusal of it.
func (r Rules) New(from, to *types.Type) (Func, *diag.Failure) {
	var convert Func
	switch {
	case from.Root == types.Null, types.NeedsNoCast(from.WithNotNull(true), to):
		return same, nil
	case to.Is(types.CharacterStrings):
		convert = r.toText(from, to)
	case to.Is(types.BinaryStrings) && from.Is(types.CharacterStrings|types.BinaryStrings):
		convert = r.toBytes(to)
	case to.Is(types.BinaryStrings) && from.Root == types.Raw:
		return nil, diag.Unsupported("a cast from RAW to bytes")
	case from.Is(types.CharacterStrings):
		convert = r.fromText(to)
	case from.Is(types.Numbers) && to.Is(types.Timestamps), from.Is(types.Timestamps) && to.Is(types.Numbers):
		return r.epochSeconds(from, to)
	case from.Is(types.Datetimes) && to.Is(types.Datetimes):
		convert = r.betweenTimes(from, to)
	case len(from.Children()) > 0 && len(from.Children()) == len(to.Children()):
		return r.nested(from, to)
	case from.Root == to.Root && from.Root != types.Decimal:
		return same, nil
	default:
		convert = r.numeric(from, to)
	}
	if convert == nil {
		return nil, diag.Reject(CodeGenException, "Unsupported cast from '%s' to '%s'.", from.Summary(r.Release),
			to.Summary(r.Release))
	}
	return convert, nil
}

// CanFail reports whether a cast may throw, which makes its result nullable in the planner's eyes only under TRY_CAST.
func CanFail(from, to *types.Type) bool {
	targets := to.Children()
	for i, child := range from.Children() {
		if i < len(targets) && CanFail(child, targets[i]) {
			return true
		}
	}
	return from.Is(types.CharacterStrings) && !to.Is(types.CharacterStrings|types.BinaryStrings)
}

func (r Rules) toText(from, to *types.Type) Func {
	printer := value.Printer{Release: r.Release, Zone: r.Zone}
	print := printer.Cast
	if r.IsLegacy() {
		print = printer.LegacyCast
	}
	return func(v value.Value) (value.Value, *diag.Failure) {
		text := print(v, from)
		if r.IsLegacy() || to.Root == types.Varchar && len(text) <= to.Precision {
			return value.String(text), nil
		}
		missing := to.Precision - utf8.RuneCountInString(text)
		if missing < 0 {
			return value.String(string([]rune(text)[:to.Precision])), nil
		}
		return padded(text, " ", missing, to.Root == types.Char)
	}
}

func (r Rules) toBytes(to *types.Type) Func {
	if r.IsLegacy() {
		return same
	}
	return func(v value.Value) (value.Value, *diag.Failure) {
		bytes := v.Str()[:min(len(v.Str()), to.Precision)]
		return padded(bytes, "\x00", to.Precision-len(bytes), to.Root == types.Binary)
	}
}

func padded(s, pad string, missing int, fixed bool) (value.Value, *diag.Failure) {
	switch {
	case !fixed:
		return value.String(s), nil
	case missing > limit.ValueBytes:
		return value.Null, limit.ValueTooLarge()
	}
	return value.String(s + strings.Repeat(pad, missing)), nil
}

func (r Rules) nested(from, to *types.Type) (Func, *diag.Failure) {
	var parts []Func
	targets := to.Children()
	for i, child := range from.Children() {
		part, failure := r.New(child, targets[i])
		if failure != nil {
			return nil, failure
		}
		parts = append(parts, part)
	}
	if from.Root == types.Multiset {
		parts = append(parts, same)
	}
	return func(v value.Value) (_ value.Value, failure *diag.Failure) {
		apply := func(part int, item value.Value) value.Value {
			if !item.IsNull() && failure == nil {
				item, failure = parts[part%len(parts)](item)
			}
			return item
		}
		if v.Kind() == value.MapKind {
			entries := make([]value.Entry, len(v.Entries()))
			for i, entry := range v.Entries() {
				entries[i] = value.Entry{Key: apply(0, entry.Key), Value: apply(1, entry.Value)}
			}
			return value.Map(value.HashOrder(entries, targets[0], 0)), failure
		}
		items := make([]value.Value, len(v.List()))
		for i, item := range v.List() {
			items[i] = apply(i, item)
		}
		return value.List(items), failure
	}, nil
}
