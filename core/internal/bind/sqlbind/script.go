package sqlbind

import (
	"tableplay/core/internal/plan/logical"
	"tableplay/grammar/source"
	"tableplay/grammar/sql"
)

// InScript is [Execute] for a statement of a script, which has been parsed already.
func InScript(call Call, text source.Mapped, parsed sql.ScriptStatement) (logical.Node, error) {
	b := newBinder(call, text)
	switch {
	case parsed.Error != nil:
		return nil, b.syntaxFailure(parsed.Error)
	case parsed.Tree.Query != nil:
		return b.topQuery(parsed.Tree.Query)
	}
	return nil, b.execute(parsed.Tree)
}
