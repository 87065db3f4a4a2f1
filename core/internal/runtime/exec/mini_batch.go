package exec

import (
	"encoding/binary"
	"math"
	"slices"

	"tableplay/core/api"
	"tableplay/core/internal/data/value"
	"tableplay/core/internal/plan/logical"
	"tableplay/core/types"
)

// bundle holds back changes by their key, until it has taken a batch of them or is flushed.
type bundle struct {
	step *step
	// deliver takes the changes of one key.
	deliver func([]change) error
	held    *keyed[heldKey]
	// arrived holds the keys in order of arrival, and most is the longest that it has been.
	arrived     []*heldKey
	count, most int
}

type heldKey struct {
	key     value.Row
	changes []change
}

// batched returns the operator that feeds a step's own in mini-batches.
func (s *step) batched(op operator) operator {
	plan := s.node.Batch
	first := s.newBundle(func(changes []change) error { return s.takeBatch(op, changes) })
	bundles := []*bundle{first}
	if plan.TwoPhases { // the local phase sends one partial result for each key, and the global phase counts those
		first = s.newBundle(first.add)
		bundles = []*bundle{first, bundles[0]}
	}
	s.run.bundles = append(s.run.bundles, bundles...)
	if !plan.ByWatermarks {
		s.run.batchLatency = plan.Latency
	}
	s.beforeWatermark = func(watermark int64) error {
		if watermark == endOfTime || plan.ByWatermarks {
			return flushAll(bundles)
		}
		return nil
	}
	return first
}

func (s *step) newBundle(deliver func([]change) error) *bundle {
	return &bundle{step: s, deliver: deliver, held: newKeyed[heldKey](s, s.node.Keys())}
}

func (b *bundle) receive(_ int, c change) error { return b.add([]change{c.kept()}) }

func (b *bundle) add(changes []change) error {
	held := b.held.find(changes[0].row)
	if held == nil {
		held = b.held.add(heldKey{})
		held.key, b.arrived = b.held.addedKey(), append(b.arrived, held)
	}
	held.changes = append(held.changes, changes...)
	b.count++
	if int64(b.count) >= b.step.node.Batch.Size {
		return b.flush()
	}
	return b.step.checked()
}

// flush delivers the keys in the order of Flink's hash map, which keeps the capacity that it has grown to.
func (b *bundle) flush() error {
	const leastCapacity = 16
	arrived := b.arrived
	b.arrived, b.count, b.most = nil, 0, max(b.most, len(arrived))
	entries := make([]value.Entry, len(arrived))
	for i, held := range arrived {
		entries[i] = value.Entry{Key: value.String(b.step.binaryKey(held.key)), Value: value.Int(int64(i))}
		b.held.removeKey(held.key)
	}
	for _, entry := range value.HashOrder(entries, types.String(), max(leastCapacity, (4*b.most+2)/3)) {
		if err := b.deliver(arrived[entry.Value.Int()].changes); err != nil {
			return err
		}
	}
	return nil
}

func flushAll(bundles []*bundle) error {
	for _, b := range bundles {
		if err := b.flush(); err != nil {
			return err
		}
	}
	return nil
}

// binaryKey lays a key out as Flink's binary row, whose bytes it hashes: a bit for each null, then a word for each field,
// then the strings that do not fit in theirs. A value that Flink would put there too stands as any distinct bytes.
func (s *step) binaryKey(key value.Row) string {
	const word = 8
	fields := (len(key) + 63 + word) / 64 * word
	row := make([]byte, fields+word*len(key))
	for i, v := range key {
		var n uint64
		switch t := s.node.Keys()[i].Type; {
		case v.IsNull():
			row[1+i/8] |= 1 << (i % 8)
		case t.Is(types.CharacterStrings|types.BinaryStrings) && len(v.Str()) < word:
			n = binary.LittleEndian.Uint64(append([]byte(v.Str()), make([]byte, word)...)) | uint64(0x80|len(v.Str()))<<56
		case t.Is(types.CharacterStrings | types.BinaryStrings):
			n = uint64(len(row))<<32 | uint64(len(v.Str()))
			row = append(append(row, v.Str()...), make([]byte, -len(v.Str())&(word-1))...)
		case t.Root == types.BigInt, t.Root == types.Double, t.Is(types.Timestamps) && t.Precision <= 3:
			n = uint64(v.Int())
		case t.Is(types.Integers | 1<<types.Date | 1<<types.Time | 1<<types.Boolean):
			n = uint64(v.Int()) & math.MaxUint32
		default:
			row = value.AppendKey(row, v)
		}
		binary.LittleEndian.PutUint64(row[fields+word*i:], n)
	}
	return string(row)
}

// collected gathers what an operator emits.
type collected []change

func (c *collected) receive(_ int, emitted change) error {
	*c = append(*c, emitted.kept())
	return nil
}

// takeBatch gives an operator the changes of one key, and emits just the difference that they make.
func (s *step) takeBatch(op operator, changes []change) error {
	var emitted collected
	next, tracer, count, mode := s.next, s.run.tracer, s.emitted, s.node.Mode
	if s.node.Batch.Merges {
		s.next, s.run.tracer, s.node.Mode = &emitted, nil, mode|1<<value.UpdateBefore
		if mode == logical.InsertOnly {
			s.node.Mode = mode
		}
	}
	var err error
	for i := 0; i < len(changes) && err == nil; i++ {
		err = op.receive(0, changes[i])
	}
	if !s.node.Batch.Merges {
		return err
	}
	s.next, s.run.tracer, s.emitted, s.node.Mode = next, tracer, count, mode
	if err != nil || len(emitted) == 0 {
		return err
	}
	switch first, last := emitted[0], emitted[len(emitted)-1]; {
	case first.kind.Adds() && last.kind.Adds():
		return s.emit(last.as(value.Insert))
	case first.kind.Adds():
		return nil
	case !last.kind.Adds():
		return s.emit(first.as(value.Delete))
	case s.node.TTL == 0 && value.EqualRows(first.row, last.row):
		return s.drop(last, "running.unchanged")
	default:
		return s.update(first, last)
	}
}

// endBatches ends the mini-batches of a stream that pauses, as the clock would.
func (r *run) endBatches() error {
	if !slices.ContainsFunc(r.bundles, func(b *bundle) bool { return b.count > 0 && !b.step.node.Batch.ByWatermarks }) {
		return nil
	}
	return r.tick(api.ClockEvent, "", r.flushByClock)
}

func (r *run) flushByClock() error {
	for _, b := range r.bundles {
		if b.step.node.Batch.ByWatermarks {
			continue
		}
		if err := b.flush(); err != nil {
			return err
		}
	}
	return nil
}

// holdsBack reports whether a watermark has yet to reach the end of the mini-batch's interval that follows the last one sent.
func (s *step) holdsBack(watermark int64) bool {
	if s.node == nil || s.node.WatermarkStep == 0 || watermark == endOfTime {
		return false
	}
	length := s.node.WatermarkStep
	return watermark < 0 || (watermark+1)/length <= (max(s.sent, -1)+1)/length
}
