package function

import (
	"fmt"
	"slices"

	"tableplay/core/release"
	"tableplay/core/types"
)

// result gives the type of a call whose arguments fit, or nil if it has none.
type result func(c *call) *types.Type

func noNulls(all []*types.Type) bool {
	return !slices.ContainsFunc(all, func(t *types.Type) bool { return !t.NotNull })
}

// fixed is a type that is nullable if any argument is.
func fixed(t *types.Type) result { return nullIfAny(func(*call) *types.Type { return t }) }

// exactly is a type with its own nullability, whatever the arguments.
func exactly(t *types.Type) result { return func(*call) *types.Type { return t } }

func notNull(t *types.Type) result { return exactly(t.WithNotNull(true)) }

func nullIfAny(rule result) result {
	return withNullability(rule, func(c *call) bool { return noNulls(c.types()) })
}

func nullIfFirst(rule result) result {
	return withNullability(rule, func(c *call) bool { return c.typeOf(0).NotNull })
}

func nullable(rule result) result { return withNullability(rule, func(*call) bool { return false }) }

func withNullability(rule result, isNotNull func(*call) bool) result {
	return func(c *call) *types.Type {
		if t := rule(c); t != nil {
			return t.WithNotNull(isNotNull(c))
		}
		return nil
	}
}

func likeArg(i int) result { return func(c *call) *types.Type { return c.typeOf(i) } }

// varyingLike is an argument's string type, without a fixed length.
func varyingLike(i int) result {
	return nullIfAny(func(c *call) *types.Type {
		if c.typeOf(i).Root == types.Char {
			return types.Sized(types.Varchar, c.typeOf(i).Precision)
		}
		return c.typeOf(i)
	})
}

func commonType(c *call) *types.Type { return types.Common(c.types()...) }

func givesText() result    { return fixed(types.String()) }
func givesInt() result     { return fixed(types.Of(types.Integer)) }
func givesDouble() result  { return fixed(types.Of(types.Double)) }
func givesBoolean() result { return fixed(types.Of(types.Boolean)) }
func maybeText() result    { return exactly(types.String()) }

func hasLegacy(all []*types.Type) bool {
	return slices.ContainsFunc(all, func(t *types.Type) bool { return t.Legacy != "" })
}

// shareType is a check that casts the arguments from first on, in steps, to their common type.
func shareType(first, step int) func(*call, []*types.Type) string {
	return func(c *call, expected []*types.Type) string {
		var shared []*types.Type
		for i := first; i < len(expected); i += step {
			shared = append(shared, expected[i])
		}
		if hasLegacy(shared) && !c.release.Has(release.TypeInformationInference) {
			return ""
		}
		common := types.Common(shared...)
		if common == nil || hasLegacy(shared) &&
			slices.ContainsFunc(shared, func(t *types.Type) bool { return t.Legacy != shared[0].Legacy }) {
			return fmt.Sprintf("Could not find a common type for arguments: [%s]", c.summaries(shared))
		}
		for i := first; i < len(expected); i += step {
			expected[i] = common
		}
		return ""
	}
}
