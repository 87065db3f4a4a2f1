package fix

import (
	"cmp"
	"strconv"

	"tableplay/core/types"
)

// stringRenderer writes the string expressions of releases before 1.16.
type stringRenderer struct{}

func (stringRenderer) render(c Code, args []string) string {
	switch c.kind {
	case column:
		return c.name
	case text, number, constant:
		return sqlRenderer{}.render(c, args)
	case alias:
		return args[0] + " as " + c.name
	case expressions:
		return strconv.Quote(args[0])
	case dataType:
		return cmp.Or(map[types.Root]string{
			types.Char: "STRING", types.Varchar: "STRING", types.Boolean: "BOOLEAN", types.Decimal: "DECIMAL", types.TinyInt: "BYTE",
			types.SmallInt: "SHORT", types.Integer: "INT", types.BigInt: "LONG", types.Float: "FLOAT", types.Double: "DOUBLE",
			types.Date: "SQL_DATE", types.Time: "SQL_TIME", types.Timestamp: "SQL_TIMESTAMP",
		}[c.dataType.Root], lackMark)
	default:
		return scalaRenderer{}.render(c, args)
	}
}
