package javanum

// Random is java.util.Random, whose sequence for a seed is fixed by the Java specification.
type Random struct{ state int64 }

const (
	multiplier = 0x5DEECE66D
	stateMask  = 1<<48 - 1
)

// NewRandom is new Random(seed).
func NewRandom(seed int64) *Random { return &Random{(seed ^ multiplier) & stateMask} }

func (r *Random) next(bits int) int32 {
	r.state = (r.state*multiplier + 0xB) & stateMask
	return int32(r.state >> (48 - bits))
}

// Int is nextInt().
func (r *Random) Int() int32 { return r.next(32) }

// Long is nextLong().
func (r *Random) Long() int64 { return int64(r.next(32))<<32 + int64(r.next(32)) }

// Double is nextDouble().
func (r *Random) Double() float64 {
	return float64(int64(r.next(26))<<27+int64(r.next(27))) / (1 << 53)
}

// Below is nextInt(bound) for a positive bound.
func (r *Random) Below(bound int32) int32 {
	if bound&(bound-1) == 0 {
		return int32(int64(bound) * int64(r.next(31)) >> 31)
	}
	for {
		if drawn := r.next(31); drawn-drawn%bound+(bound-1) >= 0 {
			return drawn % bound
		}
	}
}
