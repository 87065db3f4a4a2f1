package tableapi

import (
	"strings"

	"tableplay/core/internal/bind/tablebind"
	"tableplay/core/internal/expr"
	"tableplay/core/internal/lang/jvm/host"
	"tableplay/core/internal/plan/logical"
	"tableplay/core/release"
)

// conflictStrategy is an InsertConflictStrategy.
type conflictStrategy logical.ConflictStrategy

func (conflictStrategy) JavaClass() string { return apiPackage + "InsertConflictStrategy" }

func conflictClasses() []host.Class {
	return []host.Class{{Name: conflictStrategy("").JavaClass(), Only: release.ConflictStrategies, Declare: func(m *host.Members) {
		for _, strategy := range []logical.ConflictStrategy{logical.KeepLatest, logical.KeepFirst, logical.FailOnConflict} {
			m.Method("static "+strings.ToLower(string(strategy))+"() InsertConflictStrategy", host.Returning(conflictStrategy(strategy)))
		}
	}}}
}

// conflictArgument returns the strategy among a call's arguments, if there is one.
func conflictArgument(c *host.Call) logical.OnConflict {
	for _, arg := range c.Args {
		if strategy, ok := arg.Value.(conflictStrategy); ok {
			return logical.OnConflict{Strategy: logical.ConflictStrategy(strategy), Range: arg.Range}
		}
	}
	return logical.OnConflict{}
}

// descriptorOf is descriptor(names..), which only a process table function takes.
func descriptorOf(c *host.Call) (host.Value, error) {
	names, err := nodesOf(c, c.Args)
	return expression{expr.NewCall(tablebind.Descriptor, c.Range, names...)}, err
}

func (e expression) asArgument(c *host.Call) (host.Value, error) {
	name, err := nodesOf(c, c.Args)
	return expression{expr.NewCall(tablebind.NamedArgument, c.Range, append(name, e.node)...)}, err
}
