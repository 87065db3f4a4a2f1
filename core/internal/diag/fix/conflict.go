package fix

import (
	"strings"

	"tableplay/core/internal/data/lists"
	"tableplay/core/internal/diag"
	"tableplay/grammar/source"
)

// ConflictStrategy is the Table API's form of the word that follows ON CONFLICT DO.
func ConflictStrategy(word string) Code {
	return Plain("InsertConflictStrategy." + strings.ToLower(word) + "()")
}

// ChangeConflictStrategy names another strategy in an ON CONFLICT clause, or in the argument that stands for one.
func ChangeConflictStrategy(at source.Range, word string) diag.Intent {
	return All{everyMatch(at, `(?i)\sDO\s+(\w+)`, Plain(word)), everyMatch(at, `\.(\w+)\(\)$`, Plain(strings.ToLower(word)))}
}

// RemoveConflictStrategy deletes an ON CONFLICT clause with the space before it, or the argument that stands for one.
func RemoveConflictStrategy(at source.Range) diag.Intent {
	return goal(func(p *diag.Program) diag.Intent {
		at.Start = len(strings.TrimSuffix(strings.TrimRight(p.Text[:at.Start], " \t"), ","))
		return Remove(at)
	})
}

// ChangePrimaryKey puts other columns in a PRIMARY KEY constraint, or in a Schema's primaryKey(..).
func ChangePrimaryKey(declaration source.Range, columns []string) diag.Intent {
	return All{
		everyMatch(declaration, `(?i)PRIMARY\s+KEY\s*\(([^()]*)\)`, List(lists.Map(columns, Column)...)),
		everyMatch(declaration, `primaryKey\(([^()]*)\)`, List(lists.Map(columns, Text)...)),
	}
}
