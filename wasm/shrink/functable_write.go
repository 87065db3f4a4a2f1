package shrink

import (
	"encoding/binary"
	"errors"
	"strings"
)

// Numbers that only count up compress badly. So the table is written without them, and the module's start function
// fills them in: each function's index, the place of its record, and the offset of each piece at its first use.

// pool lays out pieces, each only once.
type pool struct {
	bytes   []byte
	offsets map[string]uint32
}

func newPool(first []byte) *pool { return &pool{first, map[string]uint32{}} }

func (p *pool) offset(piece []byte) uint32 {
	offset, ok := p.offsets[string(piece)]
	if !ok {
		offset = uint32(len(p.bytes))
		p.offsets[string(piece)], p.bytes = offset, append(p.bytes, piece...)
	}
	return offset
}

// reference is a piece's offset, or the complement of its length if it is new.
func (p *pool) reference(piece []byte) uint32 {
	_, known := p.offsets[string(piece)]
	if offset := p.offset(piece); known {
		return offset
	}
	return ^uint32(len(piece))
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

// write puts the smaller table in the place of the old, and returns the start function.
func (t *funcTable) write() (function, error) {
	// Offset 0 stands for no name, and for no values.
	names, values, data := newPool([]byte{0}), newPool([]byte{0}), newPool(nil)
	for _, f := range t.functions {
		values.offset(f.frameSizes.encode())
	}
	firstStackMaps := len(values.bytes)

	count := len(t.functions)
	records := make([]byte, (count+1)*indexBytes)
	copy(records[count*indexBytes:], t.part(recordsWord)[count*indexBytes:][:4]) // the end of the last function
	for _, f := range t.functions {
		records, _ = binary.Append(records, little, record{
			Name: names.offset([]byte(keptName(f) + "\x00")), Args: f.Args, DeferReturn: uint32(f.deferReturn),
			FrameSizes: values.offset(f.frameSizes.encode()), NPCData: stackMapTable + 1, ID: f.ID, Flags: f.Flags, NFuncData: keptFuncData,
		})
		var stackMaps uint32
		if f.stackMaps != nil {
			stackMaps = values.reference(f.stackMaps.encode())
		}
		records = little.AppendUint32(little.AppendUint32(records, 0), stackMaps)
		for _, piece := range f.data {
			reference := noFuncData
			if len(piece) > 0 {
				reference = data.reference(piece)
			}
			records = little.AppendUint32(records, reference)
		}
	}

	for _, part := range []struct{ place, contents []byte }{
		{t.part(namesWord), names.bytes},
		{t.memory[t.word(filesWord):t.word(valuesWord)], nil},
		{t.part(valuesWord), values.bytes},
		{t.part(recordsWord), records},
		{t.funcData(), data.bytes},
		{t.memory[t.word(bucketsWord):t.word(tableEndWord)], nil},
	} {
		if len(part.contents) > len(part.place) {
			return function{}, errors.New("a part of the table of functions has outgrown its place")
		}
		clear(part.place[copy(part.place, part.contents):])
	}
	return t.startFunction(firstStackMaps), nil
}

func (t *funcTable) startFunction(firstStackMaps int) function {
	const index, place, entry, reference, nextValues, nextData = 0, 1, 2, 3, 4, 5
	count, records := int64(len(t.functions)), int64(t.word(recordsWord))
	a := new(assembler).i32(int64(firstStackMaps)).set(nextValues).do(opLoop)
	a.get(index).i32(recordBytes).do(opI32Mul).i32((count + 1) * indexBytes).do(opI32Add).set(place)
	a.get(index).i32(firstCodeIndex).do(opI32Add).set(entry)
	a.get(place).get(entry).with(opI32Store, records)
	a.get(index).i32(indexBytes).do(opI32Mul).get(entry).with(opI32Store, records)
	a.get(index).i32(indexBytes).do(opI32Mul).get(place).with(opI32Store, records+4)
	a.get(index).i32(bucketBytes).do(opI32Mul).get(index).with(opI32Store, int64(t.word(bucketsWord)))

	resolve := func(field, next int64) {
		address := records + fixedRecordBytes + 4*field
		a.i32(-1).get(place).with(opI32Load, address).set(reference).get(reference).do(opI32GtS, opIf)
		a.get(place).get(next).with(opI32Store, address)
		a.get(next).i32(-1).get(reference).do(opI32Sub, opI32Add).set(next).do(opEnd)
	}
	resolve(stackMapTable, nextValues)
	for kind := range int64(keptFuncData) {
		resolve(stackMapTable+1+kind, nextData)
	}

	a.get(index).i32(1).do(opI32Add).set(index)
	a.get(index).i32(count).do(opI32Ne).with(opBrIf, 0).do(opEnd, opEnd)
	return function{locals: []byte{i32, i32, i32, i32, i32, i32}, code: a.code}
}
