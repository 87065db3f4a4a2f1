package jvm

// Stmt is a statement or a declaration. Block, If, Switch, Try, Throw, Return and For are also Expr, as in Scala.
type Stmt interface {
	Node
	stmt()
}

// Var declares one variable or field. Java's int a, b; gives two, which share a range and a type.
// In Scala "val" or "var" is among the modifiers, and var x: T = _ has no Value.
type Var struct {
	At
	Modifiers
	Type    *Type // nil for Java's var, and where Scala infers it
	Name    Ident
	Pattern Pattern // Scala's val (a, b) = ..., in place of Name
	Value   Expr
}

// ExprStmt is an expression used as a statement. Its range includes Java's semicolon.
// It never holds a node that is itself a Stmt.
type ExprStmt struct {
	At
	X Expr
}

// Block is a sequence of statements. In Scala its value is that of the last one.
type Block struct {
	At
	Stmts []Stmt
}

// If is the statement, and Scala's expression. Java's ?: is a Conditional.
type If struct {
	At
	Cond Expr
	Then Stmt
	Else Stmt // may be nil
}

// While is a while or do-while loop.
type While struct {
	At
	Cond    Expr
	Body    Stmt
	DoFirst bool
}

// Loop is Java's for (init; cond; update).
type Loop struct {
	At
	Init   []Stmt
	Cond   Expr // may be nil
	Update []Expr
	Body   Stmt
}

// ForEach is Java's for (T x : xs).
type ForEach struct {
	At
	Var  *Param
	In   Expr
	Body Stmt
}

// For is a Scala for comprehension.
type For struct {
	At
	Clauses []*ForClause
	Yield   bool
	Body    Stmt
}

// ForClause is a generator (Pattern <- X), a definition (Pattern = X), or a guard (if X, with no Pattern).
type ForClause struct {
	At
	Pattern Pattern
	Defines bool
	X       Expr
}

// Switch is Java's switch, statement or expression, and Scala's match.
type Switch struct {
	At
	Subject Expr
	Cases   []*Case
}

// Case is one arm of a Switch, or of a CaseLambda.
type Case struct {
	At
	Patterns     []Pattern // any may match; default is a WildcardPattern
	Guard        Expr
	Body         []Stmt // Java's case x -> e; is one ExprStmt, whose value is the arm's
	FallsThrough bool   // Java's case x:
}

// Try is try with resources, catch clauses and finally.
type Try struct {
	At
	Resources []Stmt
	Body      *Block
	// Catches holds Java's catch (A | B e) as a Case with a BindPattern for each type.
	Catches []*Case
	Finally *Block
}

// Return leaves a method. X may be nil.
type Return struct {
	At
	X Expr
}

// Throw throws X.
type Throw struct {
	At
	X Expr
}

// Yield gives a Java switch expression its value.
type Yield struct {
	At
	X Expr
}

// Jump is break or continue.
type Jump struct {
	At
	Continue bool
	Label    string
}

// Labeled is label: statement.
type Labeled struct {
	At
	Label string
	Body  Stmt
}

// Assert is Java's assert. Message may be nil.
type Assert struct {
	At
	Cond, Message Expr
}

// Pattern is what a Case, an instanceof or a Scala val matches against.
type Pattern interface {
	Node
	pattern()
}

// WildcardPattern matches anything: _ or default. Rest marks Scala's _*.
type WildcardPattern struct {
	At
	Rest bool
}

// ValuePattern matches a literal, a constant or an enum's value.
type ValuePattern struct {
	At
	X Expr
}

// BindPattern names what it matches: x, x: T, _: T, T x, x @ Inner. Each part is optional.
type BindPattern struct {
	At
	Name  Ident
	Type  *Type
	Inner Pattern
}

// ExtractPattern takes a value apart: Click(user, _), a record pattern, h :: t (Name "::"), or a tuple (Name "").
type ExtractPattern struct {
	At
	Name string
	Args []Pattern
}

// OrPattern is Scala's a | b.
type OrPattern struct {
	At
	Options []Pattern
}

func (*Class) stmt()       {}
func (*Method) stmt()      {}
func (*Initializer) stmt() {}
func (*Bad) stmt()         {}
func (*Var) stmt()         {}
func (*ExprStmt) stmt()    {}
func (*Block) stmt()       {}
func (*If) stmt()          {}
func (*While) stmt()       {}
func (*Loop) stmt()        {}
func (*ForEach) stmt()     {}
func (*For) stmt()         {}
func (*Switch) stmt()      {}
func (*Try) stmt()         {}
func (*Return) stmt()      {}
func (*Throw) stmt()       {}
func (*Yield) stmt()       {}
func (*Jump) stmt()        {}
func (*Labeled) stmt()     {}
func (*Assert) stmt()      {}

func (*WildcardPattern) pattern() {}
func (*ValuePattern) pattern()    {}
func (*BindPattern) pattern()     {}
func (*ExtractPattern) pattern()  {}
func (*OrPattern) pattern()       {}
