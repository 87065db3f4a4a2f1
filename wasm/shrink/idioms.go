package shrink

import (
	"regexp"
	"slices"
)

// How Go's compiler uses locals and globals.
const (
	goPC          = 0 // local: the resume point to enter
	goSP          = 1 // local: a copy of globalSP
	firstRegister = 2
	globalSP      = 0
	globalG       = 2 // the running goroutine
)

// wild matches any operand in an idiom.
const wild = -1 << 63

// idiom is a run of instructions that Go's assembler always writes alike.
type idiom []instruction

var (
	reloadSP = idiom{{opGlobalGet, globalSP}, {opLocalSet, goSP}}
	lowerSP  = idiom{{opLocalGet, goSP}, {opI32Const, wild}, {opI32Sub, 0}, {opLocalTee, goSP}, {opGlobalSet, globalSP}}
	raiseSP  = idiom{{opLocalGet, goSP}, {opI32Const, wild}, {opI32Add, 0}, {opLocalTee, goSP}, {opGlobalSet, globalSP}}

	pushReturn   = slices.Concat(lowerSP, idiom{{opLocalGet, goSP}, {opI64Const, wild}, {opI64Store, 0}})
	callByNumber = slices.Concat(idiom{{opI32Const, 0}, {opCall, wild}}, reloadSP)
	callByValue  = slices.Concat(idiom{
		{opI64Const, 16}, {opI64ShrU, 0}, {opWrap, 0}, {opLocalSet, goPC}, {opI32Const, 0}, {opLocalGet, goPC}, {opCallIndirect, 0},
	}, reloadSP)
	unwind   = idiom{{opBrIf, wild}}
	tailCall = slices.Concat(callByNumber, idiom{{opReturn, 0}})
	leave    = slices.Concat(raiseSP, idiom{{opI32Const, 0}, {opReturn, 0}})
	jumpToPC = idiom{{opI32Const, wild}, {opLocalSet, goPC}, {opBr, wild}}

	stackGuard = idiom{{opLocalGet, goSP}, {opGlobalGet, globalG}, {opWrap, 0}, {opI32Load, stackGuardOffset}}
	largeFrame = idiom{{opI32Const, wild}, {opI32Add, 0}}
	moreStack  = slices.Concat(idiom{{opI32LeU, 0}, {opIf, 0}}, pushReturn, callByNumber, unwind, idiom{{opEnd, 0}})
)

// Go writes nothing after a call of one of these, so control would seem to run on into the next block.
var neverReturns = regexp.MustCompile(`^runtime\.(gopanic|sigpanic|throw|goPanic\w+|panic(divide|shift|\w*dottype\w*|rangestate|wrap))$`)
