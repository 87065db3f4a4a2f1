package aggregate

import (
	"github.com/cockroachdb/apd/v3"

	"tableplay/core/internal/data/value"
	"tableplay/core/internal/java/javanum"
	"tableplay/core/types"
)

// counter counts rows, or with an argument its values that are not null.
type counter struct{ n int64 }

func (c *counter) Update(args []value.Value, sign int64) error {
	if len(args) == 0 || !args[0].IsNull() {
		c.n += sign
	}
	return nil
}

func (c *counter) Merge(other Accumulator) error {
	c.n += other.(*counter).n
	return nil
}

func (c *counter) Result() value.Value { return value.Int(c.n) }

func newSum(u *Use) Accumulator {
	switch u.Type.Root {
	case types.Float, types.Double:
		return &floatSum{kind: u.Func.Kind, narrow: u.Type.Root == types.Float, narrowSum: u.NarrowSum}
	case types.Decimal:
		return &decimalSum{kind: u.Func.Kind, scale: u.Type.Scale, total: apd.New(0, 0)}
	}
	return &integerSum{use: u}
}

// integerSum adds in 64 bits. Cutting the total to the result's width gives what Java's wrapping gives.
type integerSum struct {
	total, count int64
	use          *Use
}

func (s *integerSum) Update(args []value.Value, sign int64) error {
	if !args[0].IsNull() {
		s.total += sign * args[0].Int()
		s.count += sign
	}
	return nil
}

func (s *integerSum) Merge(other Accumulator) error {
	o := other.(*integerSum)
	s.total, s.count = s.total+o.total, s.count+o.count
	return nil
}

func (s *integerSum) Result() value.Value {
	switch kind := s.use.Func.Kind; {
	case s.count == 0 && kind != Sum0:
		return value.Null
	case kind != Avg:
		return value.Int(s.wrap(s.total))
	case s.use.NarrowSum:
		return value.Int(s.wrap(s.total) / s.count)
	}
	return value.Int(s.wrap(s.total / s.count))
}

func (s *integerSum) wrap(n int64) int64 {
	wrapped := n
	switch s.use.Type.Root {
	case types.TinyInt:
		wrapped = int64(int8(n))
	case types.SmallInt:
		wrapped = int64(int16(n))
	case types.Integer:
		wrapped = int64(int32(n))
	}
	if wrapped != n {
		s.use.Overflowed = true
	}
	return wrapped
}

// floatSum is narrow for FLOAT, whose sum rounds at every step, though its mean is as a rule summed as a DOUBLE.
type floatSum struct {
	total             float64
	count             int64
	kind              Kind
	narrow, narrowSum bool
}

func (s *floatSum) Update(args []value.Value, sign int64) error {
	if !args[0].IsNull() {
		s.add(float64(sign)*args[0].Float(), sign)
	}
	return nil
}

func (s *floatSum) add(amount float64, count int64) {
	s.total += amount
	s.count += count
	if s.narrow && (s.kind != Avg || s.narrowSum) {
		s.total = float64(float32(s.total))
	}
}

func (s *floatSum) Merge(other Accumulator) error {
	o := other.(*floatSum)
	s.add(o.total, o.count)
	return nil
}

func (s *floatSum) Result() value.Value {
	switch {
	case s.count == 0 && s.kind != Sum0:
		return value.Null
	case s.kind != Avg:
		return value.Float(s.total)
	case s.narrow:
		return value.Float(float64(float32(s.total / float64(s.count))))
	}
	return value.Float(s.total / float64(s.count))
}

type decimalSum struct {
	total *apd.Decimal
	count int64
	scale int
	kind  Kind
}

func (s *decimalSum) Update(args []value.Value, sign int64) error {
	switch {
	case args[0].IsNull():
		return nil
	case sign > 0:
		s.total = javanum.Add(s.total, args[0].Decimal())
	default:
		s.total = javanum.Subtract(s.total, args[0].Decimal())
	}
	s.count += sign
	return nil
}

func (s *decimalSum) Merge(other Accumulator) error {
	o := other.(*decimalSum)
	s.total, s.count = javanum.Add(s.total, o.total), s.count+o.count
	return nil
}

func (s *decimalSum) Result() value.Value {
	result := s.total
	switch {
	case s.count == 0 && s.kind != Sum0, javanum.Precision(result) > types.MaxPrecision:
		return value.Null
	case s.kind == Avg:
		result = javanum.Divide(result, apd.New(s.count, 0), types.MaxPrecision)
	}
	result = javanum.SetScale(result, s.scale, apd.RoundHalfUp)
	if javanum.Precision(result) > types.MaxPrecision {
		return value.Null
	}
	return value.Decimal(result)
}
