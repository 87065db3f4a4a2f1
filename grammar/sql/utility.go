package sql

import "github.com/alecthomas/participle/v2/lexer"

// Show is a SHOW statement.
type Show struct {
	Listed     Words          `parser:"'SHOW' (@('TABLES' | 'VIEWS' | 'MODELS' | 'MATERIALIZED' 'TABLES' | 'CONNECTIONS')"`
	AnyCase    Words          `parser:"| @('DATABASES' | 'USER'? 'FUNCTIONS' | 'PROCEDURES')"`
	Catalogs   bool           `parser:"| @'CATALOGS'"`
	Columns    *Path          `parser:"| 'COLUMNS' ('FROM' | 'IN') @@"`
	Plain      Words          `parser:"| @('CURRENT' ('CATALOG' | 'DATABASE') | 'FULL'? 'MODULES' | 'JARS' | 'JOBS')"`
	Partitions *Path          `parser:"| 'PARTITIONS' @@"`
	Partition  *PartitionSpec `parser:"@@?"`
	Created    Words          `parser:"| 'CREATE' ('OR' 'ALTER')? @('TABLE' | 'VIEW' | 'CATALOG' | 'MODEL' | 'MATERIALIZED' 'TABLE' | 'CONNECTION')"`
	Object     *Path          `parser:"@@)"`
	// In and Filter are read by parseShow, since each subject takes its own.
	In     *Path
	Filter *NameFilter
}

// NameFilter is the LIKE of a SHOW.
type NameFilter struct {
	Not     bool  `parser:"@'NOT'?"`
	Op      Words `parser:"@('LIKE' | 'ILIKE')"`
	Pattern Text  `parser:"@@"`
}

// Subject returns the words after SHOW that say what is shown.
func (s *Show) Subject() string {
	switch {
	case s.Catalogs:
		return "CATALOGS"
	case s.Columns != nil:
		return "COLUMNS"
	case s.Partitions != nil:
		return "PARTITIONS"
	case s.Created != "":
		return "CREATE " + string(s.Created)
	}
	return string(s.Listed + s.AnyCase + s.Plain)
}

var (
	showRule       = lazy[Show]()
	nameFilterRule = lazy[NameFilter]()
)

func parseShow(lex *lexer.PeekingLexer) (*Show, error) {
	start := lex.Cursor()
	s, err := showRule.read(lex)
	if err != nil && lex.Cursor() == start+1 {
		return nil, &failure{first: start, last: start + 1, blame: start + 1, takesName: true}
	} else if err != nil {
		return nil, err
	}
	if s.Listed+s.AnyCase != "" && is(lex.Peek(), "FROM", "IN") {
		lex.Next()
		if s.In, err = rule[Path](byHand[Path]).read(lex); err != nil {
			return nil, err
		}
		if s.AnyCase == "DATABASES" && len(s.In.Names) > 1 {
			return nil, refuse(lex, "Show databases from/in identifier [ "+s.In.String()+" ] format error, catalog must be a single part identifier.")
		}
	}
	takesILike := s.AnyCase != "" || s.Catalogs
	if !takesILike && s.Listed == "" && s.Columns == nil || !is(lex.Peek(), "NOT", "LIKE", "ILIKE") {
		return s, nil
	}
	s.Filter, err = nameFilterRule.read(lex)
	if err == nil && s.Filter.Op == "ILIKE" && !takesILike {
		return nil, failAtToken(lex.Cursor() - 2)
	}
	return s, err
}

// Describe is a DESCRIBE statement. Kind is empty for a table or a view.
type Describe struct {
	Job      *Text `parser:"('DESCRIBE' | 'DESC') ('JOB' @@ |"`
	Kind     Words `parser:"(@('CATALOG' | 'DATABASE' | 'FUNCTION' | 'MODEL') | (?= 'CONNECTION' (Word | Quoted | 'EXTENDED')) @'CONNECTION')?"`
	Extended bool  `parser:"@'EXTENDED'?"`
	Path     *Path `parser:"@@)"`
}

// Use picks a catalog or a database.
type Use struct {
	Catalog bool `parser:"'USE' ((?= 'CATALOG' (Word | Quoted)) @'CATALOG')?"`
	Path    Path `parser:"@@"`
}

// Set is SET or RESET.
type Set struct {
	Op    Words    `parser:"@('SET' | 'RESET')"`
	Key   *Text    `parser:"(@@"`
	Value *Text    `parser:"('=' @@)?"`
	Other []string `parser:"| @Word (@~';')*)?"` // a key without quotes
}

// Explain asks for the plan of a statement.
type Explain struct {
	Details []string      `parser:"'EXPLAIN' ('PLAN' 'FOR' | @('ESTIMATED_COST' | 'CHANGELOG_MODE' | 'JSON_EXECUTION_PLAN' | 'PLAN_ADVICE') (',' @Word)*)?"`
	Create  *Create       `parser:"((?= 'CREATE' | 'REPLACE' 'TABLE') @@"`
	Insert  *StatementSet `parser:"| @@"`
	Query   *Query        `parser:"| @@)"`
}

// command is a statement about jars, modules, jobs, plans, statistics or procedures, of which only the kind is kept.
type command struct {
	Jar       Words         `parser:"@(('ADD' | 'REMOVE') 'JAR') String"`
	Load      Words         `parser:"| @('LOAD' 'MODULE') (Word | Quoted)"`
	Options   *Options      `parser:"@@?"`
	Unload    Words         `parser:"| @('UNLOAD' 'MODULE') (Word | Quoted)"`
	Modules   Words         `parser:"| @('USE' 'MODULES') (Word | Quoted) (',' (Word | Quoted))*"`
	Stop      Words         `parser:"| @('STOP' 'JOB') String ('WITH' 'SAVEPOINT' ('WITH' 'DRAIN')?)?"`
	Execute   Words         `parser:"| @('EXECUTE' 'PLAN') String"`
	Compile   Words         `parser:"| @('COMPILE' ('AND' 'EXECUTE')? 'PLAN') String ('IF' 'NOT' 'EXISTS')?"`
	Compiled  *StatementSet `parser:"'FOR' @@"`
	Analyze   Words         `parser:"| @('ANALYZE' 'TABLE')"`
	Table     *Path         `parser:"@@"`
	Values    []*Expr       `parser:"('PARTITION' '(' @@ (',' @@)* ')')? 'COMPUTE' 'STATISTICS'"`
	Columns   []Name        `parser:"('FOR' ('ALL' 'COLUMNS' | 'COLUMNS' @@ (',' @@)*))?"`
	Call      Words         `parser:"| @'CALL'"`
	Procedure *Path         `parser:"@@"`
	Arguments *arguments    `parser:"@@"`
	Bracket   Words         `parser:"| @('BEGIN' 'STATEMENT' 'SET' | 'END')"`
}

func (c *command) kind() string {
	return string(c.Jar + c.Load + c.Unload + c.Modules + c.Stop + c.Execute + c.Compile + c.Analyze + c.Call + c.Bracket)
}
