package javamath

import (
	"math"
	"math/big"
)

func ln2() wide  { return wide{0.6931471805599453, 2.3190468138462996e-17} }
func ln10() wide { return wide{2.302585092994046, -2.1707562233822494e-16} }

// Exp is Math.exp.
func Exp(x float64) float64 {
	if math.IsNaN(x) {
		return x
	}
	return exp(exact(min(max(x, -800), 800)))
}

func exp(x wide) float64 {
	k := math.Round(x.hi / math.Ln2)
	r := x.add(ln2().mul(exact(-k)))
	series := exact(1)
	for n := 18.0; n > 0; n-- {
		series = series.mul(r).div(exact(n)).add(exact(1))
	}
	return math.Ldexp(series.hi, int(k))
}

// Log is Math.log.
func Log(x float64) float64 {
	if x <= 0 || !finite(x) {
		return math.Log(x)
	}
	return log(x).hi
}

// Log10 is Math.log10.
func Log10(x float64) float64 {
	if x <= 0 || !finite(x) {
		return math.Log(x)
	}
	return log(x).div(ln10()).hi
}

func log(x float64) wide {
	m, k := math.Frexp(x)
	if m < math.Sqrt2/2 {
		m, k = m*2, k-1
	}
	s := exact(m - 1).div(sum(m, 1))
	square, series := s.mul(s), wide{}
	for n := 35.0; n > 0; n -= 2 {
		series = series.mul(square).add(exact(2).div(exact(n)))
	}
	return series.mul(s).add(ln2().mul(exact(float64(k))))
}

// Pow is Math.pow.
func Pow(x, y float64) float64 {
	switch {
	case y == 2:
		return x * x
	case math.IsNaN(y), math.Abs(x) == 1 && !finite(y):
		return math.NaN()
	case x == 0, y == 0, !finite(x), math.Abs(y) > 1e25, x < 0 && y != math.Trunc(y):
		return math.Pow(x, y)
	case x < 0 && math.Mod(y, 2) != 0:
		return -Pow(-x, y)
	}
	power := log(math.Abs(x)).mul(exact(y))
	if math.Abs(power.hi) > 800 {
		return Exp(power.hi)
	}
	return exp(power)
}

// Tan is Math.tan.
func Tan(x float64) float64 {
	if x == 0 || !finite(x) {
		return math.Tan(x)
	}
	r, quadrant := reduce(x)
	return sine(r, quadrant).div(sine(r, quadrant+1)).hi
}

// sine gives the sine of r plus that many right angles.
func sine(r wide, quadrant int64) wide {
	square, series := r.mul(r).neg(), exact(1)
	for n := float64(25 - quadrant&1); n > 1; n -= 2 {
		series = series.mul(square).div(exact(n * (n - 1))).add(exact(1))
	}
	if quadrant&1 == 0 {
		series = series.mul(r)
	}
	if quadrant&2 != 0 {
		return series.neg()
	}
	return series
}

// reduce takes the nearest whole number of right angles off x.
func reduce(x float64) (wide, int64) {
	if math.Abs(x) > 1e14 {
		return reduceHuge(x)
	}
	k := math.Round(x / (math.Pi / 2))
	r := exact(x)
	for _, part := range [...]float64{1.5707963267948966, 6.123233995736766e-17, -1.4973849048591698e-33} {
		r = r.add(product(-k, part))
	}
	return r, int64(k)
}

func reduceHuge(x float64) (wide, int64) {
	const fractionBits = 1280
	arccot := func(n int64) *big.Int {
		total, power := new(big.Int), new(big.Int).Lsh(big.NewInt(1), fractionBits)
		power.Quo(power, big.NewInt(n))
		for k := int64(1); power.Sign() != 0; k += 2 {
			total.Add(total, new(big.Int).Quo(power, big.NewInt(k)))
			power.Quo(power, big.NewInt(-n*n))
		}
		return total
	}
	eighth := arccot(5)
	eighth.Lsh(eighth, 2).Sub(eighth, arccot(239)) // Machin's formula for an eighth of a turn

	fraction, exponent := math.Frexp(x)
	fixed := big.NewInt(int64(fraction * (1 << 53)))
	fixed.Lsh(fixed, uint(fractionBits+exponent-53)).Add(fixed, eighth)
	k, rest := new(big.Int).DivMod(fixed, new(big.Int).Lsh(eighth, 1), new(big.Int))
	rest.Sub(rest, eighth).Rsh(rest, fractionBits-200)

	var r wide
	for shift := uint(150); shift <= 150; shift -= 50 {
		part := new(big.Int).Rsh(rest, shift)
		r = r.add(exact(math.Ldexp(float64(part.Int64()), int(shift)-200)))
		rest.Sub(rest, part.Lsh(part, shift))
	}
	return r, k.And(k, big.NewInt(3)).Int64()
}
