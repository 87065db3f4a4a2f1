package fix

import (
	"slices"
	"strings"

	"tableplay/core/internal/diag"
	"tableplay/core/release"
	"tableplay/grammar/source"
)

// replacement puts code in the place of a range.
type replacement struct {
	at   source.Range
	code Code
}

// Replace puts code in the place of a range, or round it if the code holds [It].
func Replace(at source.Range, code Code) diag.Intent { return replacement{at, code} }

// Rename puts a name, or other plain code, in the place of a range.
func Rename(at source.Range, name string) diag.Intent { return replacement{at, Plain(name)} }

// Remove deletes a range.
func Remove(at source.Range) diag.Intent { return replacement{at: at} }

// Insert adds code at an offset.
func Insert(offset int, code Code) diag.Intent {
	return replacement{source.Range{Start: offset, End: offset}, code}
}

// AddStep calls a further method on the table or stream that ends with a range.
func AddStep(after source.Range, call Code) diag.Intent {
	return replacement{after, Format("%s.%s", It, call)}
}

func (r replacement) Edits(p *diag.Program) []source.Edit {
	code := r.code.spell(p, rendererAt(p, r.at))
	before, after, wraps := strings.Cut(code, holeMark)
	switch {
	case r.at.IsZero() || strings.Contains(code, lackMark):
		return nil
	case !wraps:
		return []source.Edit{source.Replace(r.at, code)}
	case before == "":
		return []source.Edit{source.Insert(r.at.End, after)}
	case after == "":
		return []source.Edit{source.Insert(r.at.Start, before)}
	}
	return []source.Edit{source.Insert(r.at.Start, before), source.Insert(r.at.End, after)}
}

// All is several intents as one.
type All []diag.Intent

// Edits returns those of each intent.
func (all All) Edits(p *diag.Program) []source.Edit { return diag.Fix{Intents: all}.Render(p) }

// AddArgument adds an argument to a call, inside its string if it takes its list as one.
type AddArgument struct {
	// Call ends with the closing bracket.
	Call source.Range
	Code Code
	// Like is an expression whose syntax to imitate.
	Like source.Range
}

// Edits returns the insertion.
func (a AddArgument) Edits(p *diag.Program) []source.Edit {
	inside, closed := strings.CutSuffix(p.Code(a.Call), ")")
	if !closed {
		return nil
	}
	inside = strings.TrimRight(inside, " \t\r\n")
	end, r := a.Call.Start+len(inside), rendererAt(p, a.Like)
	switch {
	case strings.HasSuffix(inside, "("):
		return []source.Edit{source.Insert(end, Code{kind: expressions, args: []Code{a.Code}}.spell(p, r))}
	case strings.HasSuffix(inside, `"`) && !strings.Contains(inside, `$"`) && p.Release.Has(release.StringExpressions):
		r, end = stringRenderer{}, end-1
	case r == stringRenderer{}:
		r = javaRenderer{}
	}
	return []source.Edit{source.Insert(end, ", "+a.Code.spell(p, r))}
}

// goal is an intent that has to look at the text to know which other one it comes to. That may be nil.
func goal(decide func(p *diag.Program) diag.Intent) diag.Intent {
	return writer(func(p *diag.Program) []source.Edit { return All{decide(p)}.Edits(p) })
}

// found returns the range of something that a search from an offset found at an index, or zero for -1.
func found(from, index, length int) source.Range {
	if index < 0 {
		return source.Range{}
	}
	return source.Range{Start: index, End: index + length}.Shift(from)
}

// Swap makes the code at two ranges change places.
func Swap(a, b source.Range) diag.Intent {
	return Together(Replace(a, Written(b)), Replace(b, Written(a)))
}

// Together is several intents that are of use only together: there are no edits unless each has some.
func Together(intents ...diag.Intent) diag.Intent {
	return goal(func(p *diag.Program) diag.Intent {
		if slices.ContainsFunc(intents, func(intent diag.Intent) bool { return len(All{intent}.Edits(p)) == 0 }) {
			return nil
		}
		return All(intents)
	})
}

// Change is [Replace], unless the range holds that code already.
func Change(at source.Range, code Code) diag.Intent {
	return goal(func(p *diag.Program) diag.Intent {
		if code.spell(p, rendererAt(p, at)) == p.Code(at) {
			return nil
		}
		return Replace(at, code)
	})
}

// writer is an intent that writes its edits itself.
type writer func(p *diag.Program) []source.Edit

func (w writer) Edits(p *diag.Program) []source.Edit { return w(p) }
