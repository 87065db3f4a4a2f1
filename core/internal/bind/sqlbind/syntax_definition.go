package sqlbind

import (
	"slices"
	"strings"

	"tableplay/core/internal/diag"
	"tableplay/core/internal/diag/fix"
	"tableplay/grammar/source"
	"tableplay/grammar/sql"
)

// explainDefinition covers what comes along when a table's definition is copied from MySQL, and options without quotes.
func (m *syntaxAdvisor) explainDefinition() bool {
	f, found := m.failure, m.error.Found
	if found == "#" {
		f.Explain("sql-syntax.operator", "found", "# ..", "operator", "-- ..")
		m.write(f, "--", m.everywhere("--")...)
		return true
	}
	if first := m.word(-m.index); first != "CREATE" && first != "ALTER" {
		return false
	}
	if m.isBareOption(0) {
		var intents []diag.Intent
		for distance := range len(m.tokens) - m.index {
			if m.isBareOption(distance) {
				intents = append(intents, fix.Rename(m.near(distance), quoteText(m.code(m.near(distance)))))
			}
		}
		f.Explain("sql-syntax.bare-option", "found", found)
		m.write(f, quoteText(found), intents...)
		return true
	}
	at, meant := m.mysqlType(0)
	if at.IsZero() {
		at, meant = m.mysqlType(-1)
	}
	switch {
	case !at.IsZero():
		var intents []diag.Intent
		for distance := -1; distance < len(m.tokens)-m.index; distance++ {
			if other, instead := m.mysqlType(distance); !other.IsZero() {
				intents = append(intents, fix.Rename(other, instead))
			}
		}
		f.Explain("sql-syntax.operator", "found", m.oneLine(at), "operator", meant)
		m.write(f, meant, intents...)
	case m.word(0) == "DEFAULT" && m.startsColumn(-2), m.word(0) == "AUTO_INCREMENT":
		f.Explain("sql-syntax.database-clause", "found", found)
	default:
		return false
	}
	return true
}

func (m *syntaxAdvisor) isBareOption(distance int) bool {
	i := m.index + distance
	return i > 1 && i < len(m.tokens) && m.tokens[i].Kind != sql.StringToken && m.word(distance-1) == "=" && m.tokens[i-2].Kind == sql.StringToken &&
		m.startsColumn(distance-2) && (m.word(distance+1) == "," || m.word(distance+1) == ")")
}

// startsColumn reports whether a token is the first of an item in a list.
func (m *syntaxAdvisor) startsColumn(distance int) bool {
	return m.word(distance-1) == "(" || m.word(distance-1) == ","
}

// mysqlType returns the extent of a column's type that starts at a token, and Flink's type for it, if only MySQL writes it so.
func (m *syntaxAdvisor) mysqlType(distance int) (at source.Range, meant string) {
	name, last, size := m.word(distance), distance, "0"
	if m.word(distance+1) == "(" && m.word(distance+3) == ")" {
		last, size = distance+3, m.word(distance+2)
	}
	integers := []string{"TINYINT", "SMALLINT", "INT", "BIGINT", "DECIMAL(20, 0)"}
	width := slices.Index(integers, strings.TrimSuffix(name, "EGER"))
	switch {
	case !m.startsColumn(distance - 1):
	case width >= 0 && m.word(last+1) == "UNSIGNED":
		return m.near(distance).To(m.near(last + 1)), integers[width+1]
	case width >= 0 && last > distance:
		return m.near(distance).To(m.near(last)), name
	case name == "DATETIME":
		return m.near(distance).To(m.near(last)), "TIMESTAMP(" + size + ")"
	case name == "TEXT" || name == "LONGTEXT" || name == "MEDIUMTEXT":
		return m.near(distance), "STRING"
	}
	return source.Range{}, ""
}
