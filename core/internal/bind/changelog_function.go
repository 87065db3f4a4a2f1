package bind

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"tableplay/core/internal/data/value"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/plan/logical"
	"tableplay/core/types"
	"tableplay/grammar/source"
)

// ChangelogParameters are those of TO_CHANGELOG and FROM_CHANGELOG, in their order.
var ChangelogParameters = []string{"input", "op", "op_mapping", "on_time", "uid"}

// ChangelogCall is a call of TO_CHANGELOG or FROM_CHANGELOG, in either API.
type ChangelogCall struct {
	Name string
	// Base has the input and the call's place.
	Base logical.Base
	// Op is the names in the descriptor, and nil without one.
	Op []string
	// Mapping holds keys and values in turn, and MappingType is nil without a map. Computed marks one that Flink cannot read.
	Mapping     []string
	MappingType *types.Type
	Computed    bool
	// UIDType is the type of the last argument, for messages.
	UIDType               *types.Type
	OpRange, MappingRange source.Range
}

// kindNames is indexed by row kind.
var kindNames = []string{value.Insert: "INSERT", value.UpdateBefore: "UPDATE_BEFORE", value.UpdateAfter: "UPDATE_AFTER", value.Delete: "DELETE"}

// Node checks the call, and returns its operation.
func (c *ChangelogCall) Node() (*logical.ChangelogFunction, *diag.Failure) {
	node := &logical.ChangelogFunction{Base: c.Base, ToRows: c.Name == "TO_CHANGELOG", Invocation: c.invocation()}
	input, op := c.Base.Inputs[0].Info().Columns, "op"
	if c.Op != nil && len(c.Op) != 1 {
		return nil, c.invalid("The descriptor for argument 'op' must contain exactly one column name.").At(c.OpRange).Explain("changelog-function.one-name")
	} else if c.Op != nil {
		op = c.Op[0]
	}
	node.CodeColumn = types.IndexOf(input, op)
	switch at, i := cmp.Or(c.OpRange, c.Base.Range), node.CodeColumn; {
	case node.ToRows && i >= 0:
		return nil, c.invalid("Field names must be unique. Found duplicates: [%s]", op).At(at).Explain("changelog-function.taken", "column", op)
	case node.ToRows:
		node.Columns = slices.Concat([]types.Field{{Name: op, Type: types.String()}}, input)
	case i < 0:
		return nil, c.invalid("The op column '%s' does not exist in the input schema.", op).At(at).
			Explain("changelog-function", "column", op, "columns", types.Names(input))
	case !input[i].Type.Is(types.CharacterStrings):
		return nil, c.invalid("The op column '%s' must be of STRING type, but was '%s'.", op, input[i].Type).At(at).
			Explain("changelog-function.not-text", "column", op, "type", input[i].Type)
	default:
		node.Columns = slices.Concat(input[:i], input[i+1:])
	}
	if failure := c.readCodes(node); failure != nil {
		return nil, failure.At(c.MappingRange)
	}
	return node, nil
}

// readCodes follows op_mapping. In both directions its keys may each list several items, parted by commas.
func (c *ChangelogCall) readCodes(node *logical.ChangelogFunction) *diag.Failure {
	if c.Computed {
		return c.invalid("The 'op_mapping' argument must be a constant MAP literal.").Explain("changelog-function.constant")
	}
	mapping := c.Mapping
	if c.MappingType == nil {
		for _, name := range kindNames {
			mapping = append(mapping, name, name)
		}
	}
	var seen logical.ChangelogMode
	for pair := range slices.Chunk(mapping, 2) {
		items := strings.Split(pair[0], ",")
		kinds, codes, advice := items, pair[1:], ""
		if !node.ToRows {
			kinds, codes, advice = codes, items, " Use comma-separated keys to map multiple codes to the same operation (e.g., MAP['c, r', 'INSERT'])."
		}
		for _, name := range kinds {
			name = strings.TrimSpace(name)
			kind := slices.Index(kindNames, name)
			if kind < 0 {
				return c.invalid("Invalid target mapping for argument 'op_mapping'. Unknown change operation: '%s'. Valid values are: [%s].",
					name, strings.Join(kindNames, ", ")).Explain("changelog-function.kind", "name", name)
			} else if seen.Has(value.RowKind(kind)) {
				return c.invalid("Invalid target mapping for argument 'op_mapping'. Duplicate change operation: '%s'.%s", name, advice).
					Explain("changelog-function.kind-twice", "name", name)
			}
			seen |= 1 << kind
			for _, code := range codes {
				addCode(node, logical.OpCode{Text: code, Kind: value.RowKind(kind)}, c.MappingRange)
			}
		}
	}
	if !node.ToRows && seen.Has(value.UpdateAfter) && !seen.Has(value.UpdateBefore) {
		return c.invalid("The 'op_mapping' must include UPDATE_BEFORE for retract mode. Upsert mode (without UPDATE_BEFORE) is not supported " +
			"in this version.").Explain("changelog-function.upsert")
	}
	return nil
}

// addCode notes a code that is read in two ways, which Flink finds only when it makes the operator.
func addCode(node *logical.ChangelogFunction, code logical.OpCode, at source.Range) {
	if !node.ToRows {
		code.Text = strings.TrimSpace(code.Text)
		if slices.ContainsFunc(node.Codes, func(other logical.OpCode) bool { return other.Text == code.Text }) {
			node.Untranslatable = diag.Table("Could not instantiate a runtime implementation for built-in function 'FROM_CHANGELOG'.").
				At(at).Explain("changelog-function.code-twice", "code", code.Text)
		}
	}
	node.Codes = append(node.Codes, code)
}

func (c *ChangelogCall) invalid(format string, args ...any) *diag.Failure {
	descriptor := "DESCRIPTOR"
	if c.Op != nil {
		descriptor += " NOT NULL"
	}
	row := types.RowOf(c.Base.Inputs[0].Info().Columns...).WithNotNull(true)
	return diag.Validation("Invalid function call:\n%s(%s, %s, %s, DESCRIPTOR, %s)", c.Name, row, descriptor,
		cmp.Or(c.MappingType, types.MapOf(types.String(), types.String())), cmp.Or(c.UIDType, types.String())).
		CausedBy(diag.ValidationException, format, args...)
}

func (c *ChangelogCall) invocation() string {
	call := func(name string, texts []string) string {
		if texts == nil {
			return "DEFAULT()"
		}
		return name + "(_UTF-16LE'" + strings.Join(texts, "', _UTF-16LE'") + "')"
	}
	return fmt.Sprintf("%s(TABLE(#0), %s, %s, DEFAULT(), DEFAULT())", c.Name, call("DESCRIPTOR", c.Op), call("MAP", c.Mapping))
}
