package fix

import (
	"fmt"
	"strconv"
	"strings"

	"tableplay/core/internal/expr"
)

// scalaRenderer writes the Scala DSL, with names as 'symbols where the program does.
type scalaRenderer struct{ symbols bool }

func (r scalaRenderer) render(c Code, args []string) string {
	asSymbol := r.symbols && expr.IsIdentifier(c.name)
	switch {
	case c.kind == column && asSymbol:
		return "'" + c.name
	case c.kind == column:
		return "$" + strconv.Quote(strings.ReplaceAll(c.name, "$", "$$"))
	case c.kind == alias && c.asColumn && asSymbol:
		return args[0] + " as '" + c.name
	case c.kind == alias:
		return args[0] + " as " + strconv.Quote(c.name)
	case c.kind == operation:
		return "(" + args[0] + ")"
	case c.kind == interval:
		return fmt.Sprintf("%d.%ss", c.count, strings.ToLower(c.name))
	case c.kind == method && len(args) == 1:
		return args[0] + "." + c.name
	}
	return javaRenderer{}.render(c, args)
}
