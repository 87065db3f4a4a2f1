package jvm

import "slices"

// Walk calls visit for root and the nodes below it, parents first and in the order of the text.
// It skips the children of a node for which visit returns false. It does not recurse, so any depth is safe.
func Walk(root Node, visit func(Node) bool) {
	stack := append(make(nodes, 0, 16), root)
	for len(stack) > 0 {
		last := len(stack) - 1
		node := stack[last]
		stack = stack[:last]
		if node != nil && visit(node) {
			stack.addChildren(node)
			slices.Reverse(stack[last:])
		}
	}
}

// Any reports whether root, or a node of type N below it, passes a test.
func Any[N Node](root Node, test func(N) bool) bool {
	found := false
	Walk(root, func(node Node) bool {
		typed, ok := node.(N)
		found = found || ok && test(typed)
		return !found
	})
	return found
}

// Children returns the nodes directly below n, in the order of the text.
func Children(n Node) []Node {
	var children nodes
	children.addChildren(n)
	return children
}

type nodes []Node

func (ns *nodes) add(children ...Node) {
	for _, child := range children {
		if child != nil {
			*ns = append(*ns, child)
		}
	}
}

func addAll[N Node](ns *nodes, children []N) {
	for _, child := range children {
		ns.add(child)
	}
}

// optional keeps a nil pointer from becoming a non-nil Node.
func optional[T any, P interface {
	*T
	Node
}](p P) Node {
	if p == nil {
		return nil
	}
	return p
}

func (ns *nodes) addChildren(node Node) {
	ns.addDeclarationChildren(node)
	ns.addStatementChildren(node)
	ns.addExpressionChildren(node)
}

func (ns *nodes) addDeclarationChildren(node Node) {
	switch n := node.(type) {
	case *File:
		addAll(ns, n.Body)
	case *Type:
		addAll(ns, n.Args)
	case *Annotation:
		addAll(ns, n.Args)
	case *Class:
		addAll(ns, n.Annotations)
		addAll(ns, n.Params)
		if n.Name.Name != "" {
			ns.add(optional(n.Extends))
		}
		addAll(ns, n.SuperArgs)
		addAll(ns, n.Implements)
		addAll(ns, n.Constants)
		addAll(ns, n.Members)
	case *EnumConstant:
		addAll(ns, n.Args)
		ns.add(optional(n.Body))
	case *Method:
		addAll(ns, n.Annotations)
		ns.add(optional(n.Result))
		addAll(ns, n.Params)
		ns.add(optional(n.Body))
	case *Param:
		addAll(ns, n.Annotations)
		ns.add(optional(n.Type), n.Default)
	case *Initializer:
		ns.add(n.Body)
	case *Var:
		addAll(ns, n.Annotations)
		ns.add(optional(n.Type), n.Pattern, n.Value)
	case *ValuePattern:
		ns.add(n.X)
	case *BindPattern:
		ns.add(optional(n.Type), n.Inner)
	case *ExtractPattern:
		addAll(ns, n.Args)
	case *OrPattern:
		addAll(ns, n.Options)
	}
}

func (ns *nodes) addStatementChildren(node Node) {
	switch n := node.(type) {
	case *ExprStmt:
		ns.add(n.X)
	case *Block:
		addAll(ns, n.Stmts)
	case *If:
		ns.add(n.Cond, n.Then, n.Else)
	case *While:
		if n.DoFirst {
			ns.add(n.Body, n.Cond)
		} else {
			ns.add(n.Cond, n.Body)
		}
	case *Loop:
		addAll(ns, n.Init)
		ns.add(n.Cond)
		addAll(ns, n.Update)
		ns.add(n.Body)
	case *ForEach:
		ns.add(n.Var, n.In, n.Body)
	case *For:
		addAll(ns, n.Clauses)
		ns.add(n.Body)
	case *ForClause:
		ns.add(n.Pattern, n.X)
	case *Switch:
		ns.add(n.Subject)
		addAll(ns, n.Cases)
	case *Case:
		addAll(ns, n.Patterns)
		ns.add(n.Guard)
		addAll(ns, n.Body)
	case *Try:
		addAll(ns, n.Resources)
		ns.add(n.Body)
		addAll(ns, n.Catches)
		ns.add(optional(n.Finally))
	case *Return:
		ns.add(n.X)
	case *Throw:
		ns.add(n.X)
	case *Yield:
		ns.add(n.X)
	case *Labeled:
		ns.add(n.Body)
	case *Assert:
		ns.add(n.Cond, n.Message)
	}
}

func (ns *nodes) addExpressionChildren(node Node) {
	switch n := node.(type) {
	case *Interpolated:
		addAll(ns, n.Args)
	case *Select:
		ns.add(n.X)
		addAll(ns, n.TypeArgs)
	case *Call:
		ns.add(n.X)
		addAll(ns, n.TypeArgs)
		addAll(ns, n.Args)
	case *Apply:
		ns.add(n.X)
		addAll(ns, n.Args)
	case *NamedArg:
		ns.add(n.Value)
	case *Spread:
		ns.add(n.X)
	case *New:
		ns.add(optional(n.Type))
		addAll(ns, n.Args)
		ns.add(optional(n.Body))
	case *NewArray:
		ns.add(optional(n.Type))
		addAll(ns, n.Lengths)
		addAll(ns, n.Elements)
	case *Index:
		ns.add(n.X, n.Index)
	case *Unary:
		ns.add(n.X)
	case *Binary:
		ns.add(n.Left, n.Right)
	case *Assign:
		ns.add(n.Target, n.Value)
	case *Conditional:
		ns.add(n.Cond, n.Then, n.Else)
	case *Cast:
		ns.add(n.Type, n.X)
	case *InstanceOf:
		ns.add(n.X, n.Pattern)
	case *ClassLiteral:
		ns.add(n.Type)
	case *Lambda:
		addAll(ns, n.Params)
		ns.add(n.Body)
	case *CaseLambda:
		addAll(ns, n.Cases)
	case *MethodRef:
		ns.add(n.X, optional(n.Type))
	case *Tuple:
		addAll(ns, n.Elements)
	case *Paren:
		ns.add(n.X)
	}
}
