package shrink

import (
	"bytes"
	"errors"
	"slices"
)

const magic = "\x00asm\x01\x00\x00\x00"

// The sections of a module, in the order in which they stand.
const (
	customSection   = 0
	typeSection     = 1
	importSection   = 2
	functionSection = 3
	startSection    = 8
	codeSection     = 10
	dataSection     = 11
)

const (
	i32 = 0x7f
	i64 = 0x7e
)

type signature struct{ params, results string }

type function struct {
	signature signature
	locals    []byte // the type of each local after the parameters
	code      []byte
}

// module is a WebAssembly module, decoded as far as it is changed.
type module struct {
	untouched map[byte][]byte
	producers []byte
	types     []signature
	imports   int
	functions []function // without the imports, which come first in a call's numbering
	memory    []byte     // the initial contents
}

func decodeModule(file []byte) (*module, error) {
	rest, ok := bytes.CutPrefix(file, []byte(magic))
	if !ok {
		return nil, errors.New("not a WebAssembly module")
	}
	m := &module{untouched: map[byte][]byte{}}
	for c := cursor(rest); len(c) > 0; {
		id, section := c.byte(), cursor(c.sized())
		switch id {
		case customSection:
			if string(section.sized()) == "producers" {
				m.producers = section
			}
		case typeSection:
			for range section.unsigned() {
				section.byte()
				m.types = append(m.types, signature{string(section.sized()), string(section.sized())})
			}
		case functionSection:
			for range section.unsigned() {
				m.functions = append(m.functions, function{signature: m.types[section.unsigned()]})
			}
		case codeSection:
			for i := range section.unsigned() {
				m.functions[i].decode(section.sized())
			}
		case dataSection:
			m.memory = decodeMemory(section)
		default:
			m.untouched[id] = section
			if id == importSection {
				m.imports = section.unsigned()
			}
		}
	}
	return m, nil
}

func (f *function) decode(body cursor) {
	for range body.unsigned() {
		count := body.unsigned()
		f.locals = append(f.locals, bytes.Repeat(body.take(1), count)...)
	}
	f.code = body
}

func (f *function) encode() []byte {
	var runs []byte
	count := 0
	for rest := f.locals; len(rest) > 0; count++ {
		length := len(rest) - len(bytes.TrimLeft(rest, string(rest[:1])))
		runs = append(appendUnsigned(runs, length), rest[0])
		rest = rest[length:]
	}
	return slices.Concat(appendUnsigned(nil, count), runs, f.code)
}

// add appends a function, and returns the number that calls it.
func (m *module) add(f function) int64 {
	m.functions = append(m.functions, f)
	return int64(m.imports + len(m.functions) - 1)
}

func (m *module) typeIndex(s signature) int {
	if !slices.Contains(m.types, s) {
		m.types = append(m.types, s)
	}
	return slices.Index(m.types, s)
}

// encode writes the module, with the functions' names if any are given.
func (m *module) encode(names []string) []byte {
	sections := m.untouched
	declarations, code := appendUnsigned(nil, len(m.functions)), appendUnsigned(nil, len(m.functions))
	for _, f := range m.functions {
		declarations = appendUnsigned(declarations, m.typeIndex(f.signature))
		code = appendSized(code, f.encode())
	}
	types := appendUnsigned(nil, len(m.types))
	for _, t := range m.types {
		types = appendSized(appendSized(append(types, 0x60), []byte(t.params)), []byte(t.results))
	}
	sections[typeSection], sections[functionSection], sections[codeSection] = types, declarations, code
	sections[dataSection] = encodeMemory(m.memory)

	file := []byte(magic)
	for id := byte(typeSection); id <= dataSection; id++ {
		if section, ok := sections[id]; ok {
			file = appendSized(append(file, id), section)
		}
	}
	if names != nil {
		list := appendUnsigned(nil, len(names))
		for i, name := range names {
			list = appendSized(appendUnsigned(list, m.imports+i), []byte(name))
		}
		const functionNames = 1
		file = appendSized(append(file, customSection), appendSized(append(appendSized(nil, []byte("name")), functionNames), list))
	}
	return file
}

func decodeMemory(section cursor) []byte {
	var memory []byte
	for range section.unsigned() {
		section.take(2) // the memory's number, and i32.const
		address := int(section.signed())
		section.take(1) // end
		contents := section.sized()
		memory = append(memory, make([]byte, max(0, address+len(contents)-len(memory)))...)
		copy(memory[address:], contents)
	}
	return memory
}

// encodeMemory leaves out only long runs of zeros. Go cuts at every eight, into 100,000 segments,
// whose addresses do not compress as the zeros would.
func encodeMemory(memory []byte) []byte {
	gap := make([]byte, 1024)
	var segments []byte
	count := 0
	for rest := bytes.TrimLeft(memory, "\x00"); len(rest) > 0; count++ {
		contents, after, _ := bytes.Cut(rest, gap)
		segments = appendSigned(append(segments, 0, byte(opI32Const)), int64(len(memory)-len(rest)))
		segments = appendSized(append(segments, byte(opEnd)), contents)
		rest = bytes.TrimLeft(after, "\x00")
	}
	return append(appendUnsigned(nil, count), segments...)
}
