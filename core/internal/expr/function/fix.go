package function

import (
	"slices"
	"strconv"
	"unicode"

	"tableplay/core/internal/data/cast"
	"tableplay/core/internal/data/value"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/diag/fix"
	"tableplay/core/internal/expr/typed"
	"tableplay/core/release"
	"tableplay/core/types"
	"tableplay/grammar/source"
)

// isSQL takes a planned call for SQL unless it has the name range of a method.
func isSQL(e *typed.Expr) bool { return e.Dialect == typed.SQL && e.NameRange.IsZero() }

// convert turns an argument into a value of another type. It is nil if there is no sense in that.
func convert(e *typed.Expr, to *types.Type) diag.Intent {
	switch {
	case to == nil || !to.Is(types.Predefined&^types.Intervals) || !types.CastsExplicitly(e.Type, to):
		return nil
	case e.Type.Is(types.Numbers) && to.Is(types.Timestamps):
		return readAsEpoch(e, 3)
	case isTextLiteral(e) && !parses(e, to):
		return nil
	case isLiteral(e):
		return fix.CastLiteral(e.Range, (value.Printer{}).Java(e.Value, e.Type), e.Type, widest(plannedType(release.Default, to)))
	}
	operand := fix.It
	if isStrong(e) || e.IsCall("mod") || e.IsCall("and") || e.IsCall("or") {
		operand = fix.Operation(fix.It)
	}
	return fix.Replace(e.Range, fix.Cast(operand, widest(plannedType(release.Default, to))))
}

func readAsEpoch(e *typed.Expr, precision int) diag.Intent {
	return fix.Replace(e.Range, fix.Format("%s(%s, %s)", fix.Function("toTimestampLtz", "TO_TIMESTAMP_LTZ"), fix.It, fix.Plain(strconv.Itoa(precision))))
}

// proposeCode offers to put code in the place of a range.
func proposeCode(note *diag.Note, at source.Range, code fix.Code) {
	note.Propose(diag.Say("argument-types.write", "code", fix.Like(at, code)), fix.Replace(at, code))
}

func parses(literal *typed.Expr, to *types.Type) bool {
	convert, failure := cast.Rules{Release: release.Latest}.New(literal.Type, to)
	if failure == nil {
		_, failure = convert(literal.Value)
	}
	return failure == nil
}

func proposeCast(note *diag.Note, e *typed.Expr, to *types.Type) {
	if conversion := convert(e, to); conversion != nil {
		note.Propose(diag.Say("argument-types.cast", "type", widest(to).WithNotNull(false)), conversion)
	}
}

// proposeReading offers to take a string literal for the number that it spells, or for the name of a column.
func proposeReading(note *diag.Note, e *typed.Expr, wanted *types.Type, asColumn bool) {
	if !isTextLiteral(e) {
		return
	}
	written := e.Value.Str()
	_, err := strconv.ParseFloat(written, 64)
	isName := written != "" && !slices.ContainsFunc([]rune(written), func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '_'
	})
	switch {
	case err == nil && wanted != nil && wanted.Is(types.Numbers), written == "true", written == "false":
		proposeCode(note, e.Range, fix.Plain(written))
	case isName && (asColumn || wanted != nil):
		proposeCode(note, e.Range, fix.Column(written))
	}
}

func (c *call) isSQL() bool { return c.node == nil }
