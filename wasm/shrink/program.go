// Package shrink rewrites a WebAssembly module that Go built into one that does the same, and is about half the
// download and faster. Go's compiler sends every jump through one br_table, keeps its stack pointer in a global,
// and computes addresses in 64 bits; its linker adds tables that only print tracebacks.
//
// Start at [Rewrite]. Each function is lifted to a graph of statements (idioms.go, lift.go), tidied (flow.go, simplify.go,
// registers.go), and written again (scopes.go, emit.go) in a cheaper calling convention (convention.go).
// The runtime's table of functions follows suit (renumber.go, functable_write.go).
//
// The result keeps goroutines, growing stacks, the collector and recover. It loses the names and lines in tracebacks.
package shrink

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
)

// GoRelease is the release whose compiler and runtime this package follows.
const GoRelease = "go1.26"

// program is a module that Go's linker wrote, while it is rewritten.
type program struct {
	*module
	original []function
	table    *funcTable
	names    []string
	fromGo   int64           // the number of callFromGo
	growers  map[int64]int64 // the growStack for each of the runtime's morestack functions
}

func (p *program) callee(number int64) function { return p.original[int(number)-p.imports] }
func (p *program) info(number int64) *funcInfo  { return p.table.functions[int(number)-p.imports] }

func (p *program) addNamed(name string, f function) int64 {
	p.names = append(p.names, name)
	return p.add(f)
}

func (p *program) grower(moreStack int64) int64 {
	if p.growers[moreStack] == 0 {
		p.growers[moreStack] = p.addNamed("growStack", growStack(moreStack))
	}
	return p.growers[moreStack]
}

func (p *program) usesStack(helper int64) bool {
	code, _ := decodeCode(p.callee(helper).code)
	return slices.ContainsFunc(code, func(in instruction) bool { return in.op == opCall || in == instruction{opGlobalGet, globalSP} })
}

// Rewrite returns a module that does what the given one does. Only with names can a profiler tell its functions apart.
func Rewrite(file []byte, withNames bool) (smaller []byte, err error) {
	defer func() {
		if fault := recover(); fault != nil {
			err = fmt.Errorf("the module is not as Go's linker writes it: %v", fault)
		}
	}()
	m, err := decodeModule(file)
	if err != nil {
		return nil, err
	}
	if !bytes.Contains(m.producers, []byte(GoRelease)) {
		return nil, errors.New("the module was not built by " + GoRelease)
	}
	p := &program{module: m, original: slices.Clone(m.functions), growers: map[int64]int64{}}
	if p.table, err = readFuncTable(m.memory, len(m.functions)); err != nil {
		return nil, err
	}
	for _, info := range p.table.functions {
		p.names = append(p.names, info.name)
	}
	p.fromGo = p.addNamed("callFromGo", p.callFromGo())
	for i, f := range p.original {
		rewritten := p.rewriteFunction(f, int64(p.imports+i)) // which may add functions
		p.functions[i] = rewritten
	}
	start, err := p.table.write()
	if err != nil {
		return nil, err
	}
	p.untouched[startSection] = appendUnsigned(nil, int(p.addNamed("fillFuncTable", start)))
	if !withNames {
		p.names = nil
	}
	return p.encode(p.names), nil
}

func (p *program) rewriteFunction(f function, number int64) function {
	if f.signature != goSignature {
		return p.keptInGo(f)
	}
	info := p.info(number)
	g := p.lift(f, info)
	if g == nil {
		return callIntoGo(p.addNamed(info.name, p.keptInGo(f)))
	}
	g.tidy()
	g.walk(simplify)
	g.forwardValues()
	g.walk(simplify)
	g.order()
	scopes := g.scopes()
	g.renumber(info, scopes)
	return p.emit(g, number, scopes)
}
