// Package javamath gives the results of java.lang.Math to the last digit, the same on every platform; Go's math
// package often differs from both Java and itself in that digit.
//
// On x86-64 the JVM computes exp, log, log10, pow and tan with routines that are almost always correctly
// rounded, so those are computed here in double-double arithmetic and rounded once. Sin and cos follow the JVM's own
// method, and the others the fdlibm algorithms that define them, errors included.
package javamath

import "math"

// wide is the unevaluated sum hi+lo, with about 106 bits. Products are wrapped in float64() throughout this package
// to stop the compiler from fusing them with an addition.
type wide struct{ hi, lo float64 }

func exact(f float64) wide { return wide{hi: f} }

func sum(a, b float64) wide {
	s := a + b
	t := s - a
	return wide{s, (a - (s - t)) + (b - t)}
}

func halves(f float64) (hi, lo float64) {
	t := float64(f * (1<<27 + 1))
	hi = t - (t - f)
	return hi, f - hi
}

func product(a, b float64) wide {
	p := float64(a * b)
	ah, al := halves(a)
	bh, bl := halves(b)
	return wide{p, ((ah*bh - p) + ah*bl + al*bh) + al*bl} // each product is exact, so fusing is harmless
}

func (a wide) neg() wide { return wide{-a.hi, -a.lo} }

func (a wide) add(b wide) wide {
	s, t := sum(a.hi, b.hi), sum(a.lo, b.lo)
	s = sum(s.hi, s.lo+t.hi)
	return sum(s.hi, s.lo+t.lo)
}

func (a wide) mul(b wide) wide {
	p := product(a.hi, b.hi)
	return sum(p.hi, p.lo+(float64(a.hi*b.lo)+float64(a.lo*b.hi)))
}

func (a wide) div(b wide) wide {
	q := a.hi / b.hi
	return sum(q, a.add(b.mul(exact(-q))).hi/b.hi)
}

// horner evaluates a polynomial whose coefficients are given from the constant term up.
func horner(x float64, coefficients ...float64) float64 {
	result := 0.0
	for i := range coefficients {
		result = coefficients[len(coefficients)-1-i] + float64(x*result)
	}
	return result
}

func finite(f float64) bool { return math.Abs(f) <= math.MaxFloat64 }
