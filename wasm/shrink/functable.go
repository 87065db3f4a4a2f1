package shrink

import (
	"bytes"
	"encoding/binary"
	"errors"
	"maps"
	"slices"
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

// record is the runtime's _func. The offsets of its tables by pc follow it, and then those of its data.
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
	// An index of entries and places stands before the records. Those that are written all have one size.
	indexBytes       = 8
	fixedRecordBytes = 44
	recordBytes      = fixedRecordBytes + 4*(stackMapTable+1+keptFuncData)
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
		f, rest := &funcInfo{}, records[little.Uint32(records[i*indexBytes+4:]):]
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
