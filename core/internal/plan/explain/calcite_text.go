package explain

import (
	"cmp"
	"strconv"
	"strings"

	"tableplay/core/internal/data/lists"
	"tableplay/core/internal/expr/function"
	"tableplay/core/internal/expr/typed"
	"tableplay/core/types"
)

// AsCalcite writes a condition as Calcite's own messages do, with operators first and columns by position.
// It is exact for comparisons of columns, whole numbers and calls.
func AsCalcite(e *typed.Expr) string {
	switch {
	case e.Kind == typed.Column:
		return "$" + strconv.Itoa(e.Index)
	case e.Kind != typed.Call && e.Type.Is(types.CharacterStrings):
		return "_UTF-16LE" + describeLeaf(e)
	case e.Kind != typed.Call:
		return describeLeaf(e)
	case len(e.Args) == 1 && e.IsCall("and"):
		return AsCalcite(e.Args[0])
	}
	name := strings.ToUpper(e.Name)
	if f := function.Named(e.Name); f != nil && len(f.SQLNames()) > 0 {
		name = f.SQLNames()[0]
	}
	return cmp.Or(operators[e.Name], name) + "(" + joined(lists.Map(e.Args, AsCalcite)) + ")"
}
