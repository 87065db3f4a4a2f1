package function

import (
	"fmt"
	"strconv"
	"strings"

	"tableplay/core/internal/data/value"
	"tableplay/core/release"
	"tableplay/core/types"
)

func addressFunctions() []Function {
	return []Function{
		{
			Name: "INET_ATON", DSL: "s.inetAton()", SQL: "INET_ATON(s)", InAPI: release.Since2_3, shared: true,
			Example: `lit("10.0.0.1").inetAton()`, takes: takes(text), gives: exactly(types.Of(types.BigInt)), code: strict(addressAsNumber),
		},
		{
			Name: "INET_NTOA", DSL: "n.inetNtoa()", SQL: "INET_NTOA(n)", InAPI: release.Since2_3, shared: true,
			Example: `lit(167772161).inetNtoa()`, takes: takes(whole), gives: maybeText(), code: strict(numberAsAddress),
		},
	}
}

// addressAsNumber takes one to four decimal bytes. The last is always the lowest, so that 10.1 is 10.0.0.1.
func addressAsNumber(_ *site, args []value.Value) value.Value {
	parts := strings.SplitN(args[0].Str(), ".", 4)
	var address uint64
	for i, part := range parts {
		n, err := strconv.ParseUint(part, 10, 8)
		if err != nil {
			return value.Null
		}
		if i < len(parts)-1 {
			n <<= 24 - 8*i
		}
		address |= n
	}
	return value.Int(int64(address))
}

func numberAsAddress(_ *site, args []value.Value) value.Value {
	n := args[0].Int()
	if n>>32 != 0 {
		return value.Null
	}
	return value.String(fmt.Sprintf("%d.%d.%d.%d", n>>24, byte(n>>16), byte(n>>8), byte(n)))
}
