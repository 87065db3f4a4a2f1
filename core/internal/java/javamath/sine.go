package javamath

import (
	"math"
	"sync"
)

// Sin is Math.sin.
func Sin(x float64) float64 {
	if x == 0 || !finite(x) {
		return math.Sin(x)
	}
	return tabulatedSine(x, 0)
}

// Cos is Math.cos.
func Cos(x float64) float64 {
	if !finite(x) {
		return math.NaN()
	}
	return tabulatedSine(x, 1)
}

// anchor is a multiple of π/32. Its cosine is power+rest, where power is the nearest power of two.
type anchor struct {
	sine        wide
	power, rest float64
}

func step() wide { return wide{1.5707963267948966 / 16, 6.123233995736766e-17 / 16} }

var anchors = sync.OnceValue(func() (table [64]anchor) {
	for i := range table {
		angle, quadrant := step().mul(exact(float64((i+8)%16-8))), int64(i+8)/16
		cosine := sine(angle, quadrant+1)
		fraction, exponent := math.Frexp(cosine.hi)
		if math.Abs(fraction) < 0.75 {
			exponent--
		}
		if cosine.hi != 0 {
			table[i].power = math.Copysign(math.Ldexp(1, exponent), fraction)
		}
		table[i].sine, table[i].rest = sine(angle, quadrant), cosine.add(exact(-table[i].power)).hi
	}
	return table
})

// tabulatedSine expands round the nearest anchor, as the JVM does. Its few roundings decide about one last digit in 500.
func tabulatedSine(x float64, quarterTurns int64) float64 {
	angle, quadrant := reduce(x)
	steps := math.Round(angle.hi / step().hi)
	offset, a := angle.add(step().mul(exact(-steps))), anchors()[((quadrant+quarterTurns)*16+int64(steps))&63]
	r, square, cosine := offset.hi, offset.hi*offset.hi, a.rest+a.power

	first := sum(a.sine.hi, a.power*r)
	second := sum(first.hi, float64(a.rest*r))
	curvature := float64(a.sine.hi*square*horner(square, -1.0/2, 1.0/24, -1.0/720, 1.0/40320)) +
		float64(cosine*r*square*horner(square, -1.0/6, 1.0/120, -1.0/5040, 1.0/362880))
	correction := a.sine.lo + float64(offset.lo*(cosine-float64(a.sine.hi*r)))
	return second.hi + (correction + first.lo + second.lo + curvature)
}
