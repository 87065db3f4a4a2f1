package shrink

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
)

// GoRelease is the release whose compiler and runtime this package follows.
const GoRelease = "go1.26"

var exps = strings.Split(os.Getenv("EXP"), ",")

func exp(name string) bool { return slices.Contains(exps, name) }

// program is a module that Go's linker wrote, while it is rewritten.
type program struct {
	*module
	original []function
	table    *funcTable
	names    []string
	fromGo   int64
	growers  map[int64]int64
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
		rewritten := p.rewriteFunction(f, int64(p.imports+i))
		p.functions[i] = rewritten
	}
	start, err := p.table.write()
	if err != nil {
		return nil, err
	}
	p.untouched[startSection] = appendUnsigned(nil, int(p.addNamed("numberFunctions", start)))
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
		if exp("odd") {
			fmt.Print(info.name, " ")
		}
		return callIntoGo(p.addNamed(info.name, p.keptInGo(f)))
	}
	g.tidy()
	g.walk(simplify)
	if !exp("noforward") {
		g.forwardValues()
	}
	g.walk(simplify)
	g.order()
	scopes := g.scopes()
	g.renumber(info, scopes)
	return p.emit(g, number, scopes)
}
