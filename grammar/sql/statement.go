package sql

import (
	"cmp"
	"slices"
	"strings"

	"github.com/alecthomas/participle/v2"
	"github.com/alecthomas/participle/v2/lexer"
)

// Statement is one SQL statement. At most one of its pointers is set.
type Statement struct {
	Span
	Query     *Query
	Create    *Create
	Alter     *Alter
	RowChange *RowChange
	Show      *Show
	Describe  *Describe
	Insert    *Insert
	Inserts   *StatementSet
	Drop      *Drop
	Use       *Use
	Set       *Set
	Explain   *Explain
	Other     string // the kind of a statement that has no tree, such as ADD JAR or CREATE MODEL
}

// Insert is an INSERT statement.
type Insert struct {
	Span
	Mode       Words        `parser:"('INSERT' | 'UPSERT') @('INTO' | 'OVERWRITE')"`
	Table      Path         `parser:"@@"`
	Hints      *Hints       `parser:"@@?"`
	Partition  []*Partition `parser:"('PARTITION' '(' @@ (',' @@)* ')')?"`
	Columns    []Name       `parser:"('(':Punct @@ (',' @@)* ')')?"`
	Query      *Query       `parser:"@@"`
	OnConflict *OnConflict  `parser:"@@?"`
}

// OnConflict says what an insert does with rows of one key.
type OnConflict struct {
	Span
	Action Words `parser:"'ON' 'CONFLICT' 'DO' @('NOTHING' | 'ERROR' | 'DEDUPLICATE')"`
}

// Partition is a column with a value: of a static partition, or after the SET of an UPDATE.
type Partition struct {
	Column Name  `parser:"@@"`
	Value  *Expr `parser:"'=' @@"`
}

// StatementSet is several inserts that run as one job.
type StatementSet struct {
	Span
	Inserts []*Insert `parser:"'EXECUTE'? ('STATEMENT' 'SET' 'BEGIN' (@@ ';')+ 'END' | @@)"`
}

var (
	queryRule        = lazy[Query]()
	createRule       = lazy[Create]()
	alterRule        = lazy[Alter]()
	insertRule       = lazy[Insert]()
	statementSetRule = lazy[StatementSet]()
	rowChangeRule    = lazy[RowChange]()
	dropRule         = lazy[Drop]()
	useRule          = lazy[Use]()
	setRule          = lazy[Set]()
	describeRule     = lazy[Describe]()
	explainRule      = lazy[Explain]()
	commandRule      = lazy[command]()
)

// commandOpenings are how a [command] starts. Flink looks at both words before it takes the first.
var commandOpenings = []phrase{
	phraseOf("ADD|REMOVE JAR"), phraseOf("LOAD|UNLOAD MODULE"), phraseOf("USE MODULES"), phraseOf("STOP JOB"), phraseOf("ANALYZE TABLE"),
	phraseOf("COMPILE|EXECUTE PLAN"), phraseOf("COMPILE AND"), phraseOf("BEGIN STATEMENT"), phraseOf("CALL|END"),
}

// Parse implements participle.Parseable.
func (s *Statement) Parse(lex *lexer.PeekingLexer) error {
	start := lex.RawCursor()
	if lex.Peek().EOF() || is(lex.Peek(), ";") {
		return participle.NextMatch
	}
	if err := s.parse(lex); err != nil {
		return err
	}
	s.Tokens = lex.Range(start, lex.RawCursor())
	return s.check(int(start))
}

// parse picks the production by the first words, so that a query builds no other.
func (s *Statement) parse(lex *lexer.PeekingLexer) (err error) {
	const longestOpening = 8
	opening := make([]lexer.Token, longestOpening)
	for i := range opening {
		opening[i] = *peek(lex, i)
	}
	opening[longestOpening-1] = lexer.EOFToken(opening[0].Pos)
	first, second := &opening[0], &opening[1]
	if i := slices.IndexFunc(unreadStatements, func(u unreadForm) bool { return u.endAt(opening, 0) > 0 }); i >= 0 {
		s.Other = unreadStatements[i].name
		for !lex.Peek().EOF() && !is(lex.Peek(), ";") {
			lex.Next()
		}
		return nil
	}
	switch {
	case is(first, "SELECT", "WITH", "VALUES", "TABLE", "("):
		s.Query, err = queryRule.read(lex)
	case slices.ContainsFunc(commandOpenings, func(p phrase) bool { return p.endAt(opening, 0) > 0 }):
		var c *command
		if c, err = commandRule.read(lex); err == nil {
			s.Other = c.kind()
		}
	case is(first, "CREATE"), is(first, "REPLACE") && is(second, "TABLE"):
		s.Create, err = createRule.read(lex)
	case is(first, "ALTER"):
		s.Alter, err = alterRule.read(lex)
	case is(first, "INSERT", "UPSERT"):
		s.Insert, err = insertRule.read(lex)
	case is(first, "EXECUTE"):
		s.Inserts, err = statementSetRule.read(lex)
	case is(first, "UPDATE", "DELETE"), is(first, "TRUNCATE") && is(second, "TABLE"):
		s.RowChange, err = rowChangeRule.read(lex)
	case is(first, "DROP"):
		s.Drop, err = dropRule.read(lex)
	case is(first, "USE") && isName(second):
		s.Use, err = useRule.read(lex)
	case is(first, "SET", "RESET"):
		s.Set, err = setRule.read(lex)
	case is(first, "SHOW"):
		s.Show, err = parseShow(lex)
	case is(first, "DESCRIBE"), is(first, "DESC") && (isName(second) || is(second, "EXTENDED", "FUNCTION", "MODEL")):
		s.Describe, err = describeRule.read(lex)
	case is(first, "EXPLAIN"):
		s.Explain, err = explainRule.read(lex)
	case is(first, "USE", "BEGIN"), lacksContinuation(lex):
		failed := failAt(lex, 2)
		failed.takesName = true
		lex.Next()
		return failed
	case startsTerm(first):
		lex.Next()
		return refuse(lex, nonQuery)
	default:
		failed := failAt(lex, 1)
		failed.takesName = true
		lex.Next()
		return failed
	}
	return err
}

// check refuses what only the whole statement shows to be wrong. Start is the index of its first token.
func (s *Statement) check(start int) error {
	end := start + len(s.Tokens)
	failed := failAtToken(end - 1)
	switch c := s.Create; {
	case s.Set != nil && s.Set.Op == "SET" && s.Set.Key != nil && s.Set.Value == nil, c != nil && c.MustExist && c.Table.Query == nil:
		return failAtToken(end)
	case c != nil && c.Table != nil && c.Table.Order != nil && c.Table.Query == nil:
		failed.message = "Columns identifiers without types in the schema are supported on CTAS/RTAS statements only."
	case s.Explain != nil && s.Explain.Create != nil && (s.Explain.Create.Table == nil || s.Explain.Create.Table.Query == nil):
		failed.message = "Unsupported CREATE OR REPLACE statement for EXPLAIN. The statement must define a query using the AS clause " +
			"(i.e. CTAS/RTAS statements)."
	case s.Explain != nil && len(slices.Compact(slices.Sorted(slices.Values(s.Explain.Details)))) < len(s.Explain.Details):
		failed.message = "Duplicate EXPLAIN DETAIL is not allowed."
	default:
		return nil
	}
	return failed
}

// Kind names the statement by its keywords, as "ALTER TABLE", "SHOW CREATE VIEW" or "SELECT".
func (s *Statement) Kind() string {
	first := strings.ToUpper(s.Tokens[0].Value)
	switch {
	case s.Other != "":
		return s.Other
	case s.Query != nil:
		return "SELECT"
	case s.Insert != nil, s.Inserts != nil:
		return "INSERT"
	case s.Show != nil:
		return "SHOW " + s.Show.Subject()
	case s.Describe != nil && s.Describe.Job != nil:
		return "DESCRIBE JOB"
	case s.Describe != nil:
		return strings.TrimSpace("DESCRIBE " + string(s.Describe.Kind))
	case s.Drop != nil:
		return "DROP " + cmp.Or(string(s.Drop.Kind), "DATABASE")
	case s.Create != nil, s.Alter != nil:
		i := slices.IndexFunc(s.Tokens, func(t lexer.Token) bool { return is(&t, "TABLE", "VIEW", "FUNCTION", "CATALOG", "DATABASE") })
		return first + " " + strings.ToUpper(s.Tokens[i].Value)
	}
	return first
}
