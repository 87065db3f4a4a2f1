// Package generate makes the rows of the sources that read nothing: datagen, and faker.
//
// A [Field] makes one column's values, and [Rows] says how many there are. Random values come from the request's seed,
// so the same request always gets the same rows.
package generate

import (
	"encoding/binary"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"

	"tableplay/core/internal/data/cast"
	"tableplay/core/internal/data/value"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/java/javanum"
	"tableplay/core/internal/java/javatime"
	"tableplay/core/types"

	"github.com/cockroachdb/apd/v3"
)

const (
	// Endless is the count of a source that never stops.
	Endless = math.MaxInt64
	// SampleRows are given in place of a source that is too long to wait for.
	SampleRows = 100
	// mostRows is the longest source that is followed to its end, unless Flink would take more than mostSeconds over it.
	mostRows    = 10_000_000
	mostSeconds = 10_000
)

// Rows is a source of generated rows.
type Rows struct {
	Fields []Field
	// Count is how many Flink gives, and PerSecond how fast.
	Count, PerSecond int64
	// Failure is what the job throws as the source opens.
	Failure *diag.Failure
}

// Field makes the values of a column, or of a part of one.
type Field struct {
	Make func(*Draw) value.Value
	// Random says that Flink's values would be others.
	Random bool
	// Size is roughly that of a value, in bytes.
	Size float64
	// Failure is what the job throws in place of making a value.
	Failure *diag.Failure
}

// Draw is the making of one row.
type Draw struct {
	*rand.Rand
	// Row counts from zero. Now is the wall clock, in milliseconds since 1970.
	Row, Now int64
}

// TooLong reports whether only the start of a source is given.
func TooLong(count, perSecond int64) bool { return count > mostRows || count/perSecond > mostSeconds }

// Constant always gives the same value.
func Constant(v value.Value) Field {
	return Field{Make: func(*Draw) value.Value { return v }, Size: 8}
}

func random(size float64, draw func(*Draw) value.Value) Field {
	return Field{Make: draw, Random: true, Size: size}
}

// Failing throws.
func Failing(failure *diag.Failure) Field {
	f := Constant(value.Null)
	f.Failure = failure
	return f
}

// OrNull makes a share of the values NULL.
func (f Field) OrNull(rate float64) Field {
	if rate <= 0 {
		return f
	} else if rate >= 1 {
		return Constant(value.Null)
	}
	draw := f.Make
	f.Random, f.Make = true, func(d *Draw) value.Value {
		if d.Float64() < rate {
			return value.Null
		}
		return draw(d)
	}
	return f
}

// Sequence counts up from start, as a number, as text or as eight bytes.
func Sequence(t *types.Type, start int64) Field {
	return Field{Size: 8, Make: func(d *Draw) value.Value {
		switch n := start + d.Row; t.Root {
		case types.Char, types.Varchar:
			return value.String(strconv.FormatInt(n, 10))
		case types.Binary, types.Varbinary:
			return value.String(string(binary.BigEndian.AppendUint64(nil, uint64(n))))
		case types.Float, types.Double:
			return value.Float(float64(n))
		default:
			return value.Int(cast.Wrap(n, t.Root))
		}
	}}
}

// between returns a number from least to most, both included.
func (d *Draw) between(least, most int64) int64 {
	if span := uint64(most-least) + 1; span != 0 {
		return least + int64(d.Uint64N(span))
	}
	return int64(d.Uint64())
}

// Integers are from least to most, both included.
func Integers(least, most int64) Field {
	if least == most {
		return Constant(value.Int(least))
	}
	return random(8, func(d *Draw) value.Value { return value.Int(d.between(least, most)) })
}

func (d *Draw) within(least, most float64) float64 {
	share := d.Float64()
	return least*(1-share) + most*share
}

// Fractions are FLOAT, DOUBLE or DECIMAL values from least up to most.
func Fractions(t *types.Type, least, most float64) Field {
	return random(16, func(d *Draw) value.Value {
		f := d.within(least, most)
		switch t.Root {
		case types.Float:
			f = float64(float32(f))
		case types.Decimal:
			exact, _ := javanum.DecimalOf(f) // it is finite
			return value.Decimal(javanum.SetScale(exact, t.Scale, apd.RoundDown))
		}
		return value.Float(f)
	})
}

// Booleans are true as often as false.
func Booleans() Field {
	return random(1, func(d *Draw) value.Value { return value.Bool(d.IntN(2) == 0) })
}

// Strings are of hexadecimal digits or, if binary, of any bytes. With varying, each has from one to length-1 of them.
func Strings(length int, varying, binary bool) Field {
	return random(float64(length), func(d *Draw) value.Value {
		n := length
		if varying {
			n = int(d.between(1, int64(length-1)))
		}
		text := make([]byte, n)
		for i := range text {
			text[i] = byte(d.Uint32())
			if !binary {
				text[i] = "0123456789abcdef"[text[i]%16]
			}
		}
		return value.String(string(text))
	})
}

// Moments are the date, the time of day or the timestamp at which a row is made, less up to maxPast milliseconds.
func Moments(t *types.Type, maxPast int64) Field {
	return random(12, func(d *Draw) value.Value {
		switch t.Root {
		case types.Date:
			return value.Int(javatime.FloorDiv(d.Now, javatime.Day))
		case types.Time:
			return value.Int(javatime.FloorMod(d.Now, javatime.Day) / 1000 * 1000)
		}
		return value.Timestamp(d.Now-d.between(0, max(maxPast-1, 0)), 0)
	})
}

// composed returns a field whose values hold so many of each part.
func composed(count int, parts []Field, draw func(*Draw) value.Value) Field {
	whole := Field{Make: draw, Size: 8}
	for _, part := range parts {
		whole.Random, whole.Size = whole.Random || part.Random, whole.Size+float64(count)*(part.Size+32)
		if whole.Failure == nil && count > 0 {
			whole.Failure = part.Failure
		}
	}
	return whole
}

// Row has a value of each field.
func Row(fields []Field) Field {
	return composed(1, fields, func(d *Draw) value.Value {
		values := make([]value.Value, len(fields))
		for i, field := range fields {
			values[i] = field.Make(d)
		}
		return value.List(values)
	})
}

// Array has so many elements.
func Array(element Field, length int) Field {
	return composed(length, []Field{element}, func(d *Draw) value.Value {
		values := make([]value.Value, length)
		for i := range values {
			values[i] = element.Make(d)
		}
		return value.List(values)
	})
}

// Map has so many entries, less those whose key repeats.
func Map(key, element Field, length int) Field {
	return composed(length, []Field{key, element}, func(d *Draw) value.Value {
		var entries []value.Entry
		seen := map[string]bool{}
		for range length {
			entry := value.Entry{Key: key.Make(d), Value: element.Make(d)}
			if id := string(value.AppendKey(nil, entry.Key)); !seen[id] {
				seen[id], entries = true, append(entries, entry)
			}
		}
		return value.Map(slices.Clip(entries))
	})
}
