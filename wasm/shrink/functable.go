package shrink

import (
	"bytes"
	"encoding/binary"
	"errors"
	"maps"
	"slices"
	"strings"
)

// The runtime's table of functions, as Go 1.26 lays it out. It needs frame sizes and stack maps to unwind, collect and
// recover. Names, files, lines and inlining serve only to print a traceback, and go.

var little = binary.LittleEndian

// The words of the runtime's moduledata that locate each part. A slice's length follows its address.
const (
	namesWord    = 1
	filesWord    = 4
	valuesWord   = 10
	recordsWord  = 13
	bucketsWord  = 19
	funcDataWord = 40
	tableEndWord = 41
)

// record is the runtime's _func, with the tables that are kept.
type record struct {
	Entry, Name, Args, DeferReturn    uint32
	FrameSizes, Files, Lines, NPCData uint32
	Unit, StartLine                   uint32
	ID, Flags, _, NFuncData           uint8
}

const (
	assemblyFlag  = 4
	stackMapTable = 1 // among a record's tables by pc
	noFuncData    = ^uint32(0)
	// Of a record's data: argument maps, local maps, stack objects, the inlining tree, and open-coded defers.
	keptFuncData = 5
	inlineTree   = 3
	// recordBytes is the size of each record that is written.
	recordBytes = 44 + 4*(stackMapTable+1+keptFuncData)
	// The runtime finds a function from the first of its 16 buckets of 20 bytes.
	bucketBytes = 16 * 20
)

// pcValues holds a value for each pc of a function. The last also holds for all later ones.
type pcValues []int32

func (v pcValues) at(pc int) int32 {
	if len(v) == 0 {
		return -1
	}
	return v[max(0, min(pc, len(v)-1))]
}

func decodePCValues(c cursor) (values pcValues) {
	for value := int32(-1); values == nil || c[0] != 0; {
		change := int32(c.unsigned())
		value += change>>1 ^ -(change & 1)
		values = append(values, slices.Repeat(pcValues{value}, c.unsigned())...)
	}
	return values
}

func (v pcValues) encode() (table []byte) {
	for pc, previous := 0, int32(-1); pc < len(v); {
		value, length := v[pc], 0
		for ; pc < len(v) && v[pc] == value; pc++ {
			length++
		}
		if pc == len(v) {
			length = 1 << 16
		}
		table, previous = appendUnsigned(binary.AppendVarint(table, int64(value-previous)), length), value
	}
	return append(table, 0)
}

type funcInfo struct {
	record
	name                  string
	assembly              bool
	deferReturn           int
	frameSizes, stackMaps pcValues
	data                  [keptFuncData][]byte
}

type funcTable struct {
	memory    []byte
	base      int // of moduledata
	functions []*funcInfo
}

func (t *funcTable) word(index int) int { return int(little.Uint64(t.memory[t.base+index*word:])) }

func (t *funcTable) part(index int) []byte { return t.memory[t.word(index):][:t.word(index+1)] }

// funcData lies between the records and the buckets.
func (t *funcTable) funcData() []byte { return t.memory[t.word(funcDataWord):t.word(bucketsWord)] }

func readFuncTable(memory []byte, count int) (*funcTable, error) {
	header := bytes.Index(memory, little.AppendUint64([]byte("\xf1\xff\xff\xff\x00\x00\x01\x08"), uint64(count)))
	if header < 0 {
		return nil, errors.New("the runtime's table of functions was not found")
	}
	names := uint64(header) + little.Uint64(memory[header+4*word:])
	t := &funcTable{memory: memory, base: bytes.Index(memory, little.AppendUint64(little.AppendUint64(nil, uint64(header)), names))}
	records, dataOffsets := t.part(recordsWord), make([][]uint32, count)
	for i := range count {
		f, rest := &funcInfo{}, records[little.Uint32(records[i*8+4:]):]
		size, err := binary.Decode(rest, little, &f.record)
		if err != nil {
			return nil, err
		}
		offsets := make([]uint32, f.NPCData+uint32(f.NFuncData))
		if _, err := binary.Decode(rest[size:], little, offsets); err != nil {
			return nil, err
		}
		name, _, _ := bytes.Cut(t.part(namesWord)[f.Name:], []byte{0})
		f.name, f.assembly, f.deferReturn = string(name), f.Flags&assemblyFlag != 0, int(f.DeferReturn)
		f.frameSizes = t.pcValues(f.FrameSizes)
		if f.NPCData > stackMapTable {
			f.stackMaps = t.pcValues(offsets[stackMapTable])
		}
		t.functions, dataOffsets[i] = append(t.functions, f), offsets[f.NPCData:]
	}
	t.cutFuncData(dataOffsets)
	return t, nil
}

func (t *funcTable) pcValues(offset uint32) pcValues {
	if offset == 0 {
		return nil
	}
	return decodePCValues(t.part(valuesWord)[offset:])
}

// cutFuncData gives each function its pieces of data. A piece has no length, and ends where the next begins.
func (t *funcTable) cutFuncData(offsets [][]uint32) {
	all := t.funcData()
	starts := map[uint32]bool{uint32(len(all)): true}
	for _, offset := range slices.Concat(offsets...) {
		starts[offset] = true
	}
	sorted := slices.Sorted(maps.Keys(starts))
	for i, f := range t.functions {
		for kind, offset := range offsets[i][:min(keptFuncData, len(offsets[i]))] {
			if offset != noFuncData && kind != inlineTree {
				at, _ := slices.BinarySearch(sorted, offset)
				f.data[kind] = slices.Clone(all[offset:sorted[at+1]])
			}
		}
	}
}

// pool lays out pieces, each only once.
type pool struct {
	bytes   []byte
	offsets map[string]uint32
}

func (p *pool) add(piece []byte) uint32 {
	offset, ok := p.offsets[string(piece)]
	if !ok {
		if p.offsets == nil {
			p.offsets = map[string]uint32{}
		}
		offset = uint32(len(p.bytes))
		p.offsets[string(piece)], p.bytes = offset, append(p.bytes, piece...)
	}
	return offset
}

// keptName keeps what the runtime reads from names: which goroutines are its own, which frames are reflect's, and,
// for the message about a nil receiver, the form of a method.
func keptName(f *funcInfo) string {
	switch {
	case f.assembly:
		return f.name
	case strings.HasPrefix(f.name, "runtime."):
		return "runtime.function"
	}
	return "engine.(*value).method"
}

// write puts the smaller table in the place of the old. It leaves out the numbers that only count up, which
// compress badly, and returns the function that fills them in.
func (t *funcTable) write() (function, error) {
	var names, values, data pool
	names.add([]byte{0}) // offset 0 stands for none
	values.add([]byte{0})
	byPC := func(v pcValues) uint32 {
		if v == nil {
			return 0
		}
		return values.add(v.encode())
	}
	count := len(t.functions)
	records := make([]byte, (count+1)*8)
	copy(records[count*8:], t.part(recordsWord)[count*8:][:4]) // the end of the last function
	for _, f := range t.functions {
		byPC(f.frameSizes)
	}
	for _, f := range t.functions {
		r := record{
			Name: names.add([]byte(keptName(f) + "\x00")), Args: f.Args, DeferReturn: uint32(f.deferReturn),
			FrameSizes: byPC(f.frameSizes), NPCData: stackMapTable + 1, ID: f.ID, Flags: f.Flags, NFuncData: keptFuncData,
		}
		records, _ = binary.Append(records, little, r)
		records = little.AppendUint32(little.AppendUint32(records, 0), byPC(f.stackMaps))
		for _, piece := range f.data {
			offset := noFuncData
			if piece != nil {
				offset = data.add(piece)
			}
			records = little.AppendUint32(records, offset)
		}
	}
	for _, part := range [][2][]byte{
		{t.part(namesWord), names.bytes}, {t.memory[t.word(filesWord):t.word(valuesWord)], nil},
		{t.part(valuesWord), values.bytes}, {t.part(recordsWord), records}, {t.funcData(), data.bytes},
		{t.memory[t.word(bucketsWord):t.word(tableEndWord)], nil},
	} {
		place, contents := part[0], part[1]
		if len(contents) > len(place) {
			return function{}, errors.New("a part of the table of functions has outgrown its place")
		}
		clear(place[copy(place, contents):])
	}
	return t.numberFunctions(), nil
}

// numberFunctions makes the start function, which writes each function's index and the place of its record.
func (t *funcTable) numberFunctions() function {
	const index, place, entry = 0, 1, 2
	count, records := int64(len(t.functions)), int64(t.word(recordsWord))
	a := new(assembler).do(opLoop)
	a.get(index).i32(recordBytes).do(opI32Mul).i32((count + 1) * 8).do(opI32Add).set(place)
	a.get(index).i32(firstCodeIndex).do(opI32Add).set(entry)
	a.get(place).get(entry).with(opI32Store, records)
	a.get(index).i32(8).do(opI32Mul).get(entry).with(opI32Store, records)
	a.get(index).i32(8).do(opI32Mul).get(place).with(opI32Store, records+4)
	a.get(index).i32(bucketBytes).do(opI32Mul).get(index).with(opI32Store, int64(t.word(bucketsWord)))
	a.get(index).i32(1).do(opI32Add).set(index)
	a.get(index).i32(count).do(opI32Ne).with(opBrIf, 0).do(opEnd, opEnd)
	return function{locals: []byte{i32, i32, i32}, code: a.code}
}
