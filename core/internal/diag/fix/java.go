package fix

import (
	"fmt"
	"strconv"
	"strings"
)

// javaRenderer writes the Java DSL. The other DSLs leave to it what they write alike.
type javaRenderer struct{}

func (javaRenderer) render(c Code, args []string) string {
	switch c.kind {
	case column:
		return "$(" + strconv.Quote(c.name) + ")"
	case text:
		return strconv.Quote(c.name)
	case number:
		return fmt.Sprintf("lit(%d)", c.count)
	case interval:
		if c.name == "ROW" {
			return fmt.Sprintf("rowInterval(%dL)", c.count)
		}
		return fmt.Sprintf("lit(%d).%ss()", c.count, strings.ToLower(c.name))
	case dataType:
		if name := c.dataType.String(); strings.HasSuffix(name, ")") {
			return "DataTypes." + name
		}
		return "DataTypes." + c.dataType.String() + "()"
	case method:
		return args[0] + "." + c.name + "(" + strings.Join(args[1:], ", ") + ")"
	case constant:
		return c.name + "." + args[0]
	case cast:
		return args[0] + ".cast(" + args[1] + ")"
	case alias:
		return args[0] + ".as(" + strconv.Quote(c.name) + ")"
	default:
		return args[0]
	}
}
