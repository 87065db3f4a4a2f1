package javamath

import "math"

// A right angle in two parts.
const (
	rightHi = 1.57079632679489655800e+00
	rightLo = 6.12323399573676603587e-17
)

// arcsineRatio is a rational approximation of (asin(x)-x)/x at t = x².
func arcsineRatio(t float64) float64 {
	p := t * horner(t, 1.66666666666666657415e-01, -3.25565818622400915405e-01, 2.01212532134862925881e-01,
		-4.00555345006794114027e-02, 7.91534994289814532176e-04, 3.47933107596021167570e-05)
	return p / horner(t, 1, -2.40339491173441421878e+00, 2.02094576023350569471e+00, -6.88283971605453293030e-01,
		7.70381505559019352791e-02)
}

func upperHalf(f float64) float64 { return math.Float64frombits(math.Float64bits(f) &^ math.MaxUint32) }

// Asin is Math.asin.
func Asin(x float64) float64 {
	a := math.Abs(x)
	switch {
	case !(a < 1):
		return math.Asin(x)
	case a < 0x1p-27:
		return x
	case a < 0.5:
		return x + float64(x*arcsineRatio(x*x))
	}
	t := (1 - a) * 0.5
	s, r := math.Sqrt(t), arcsineRatio(t)
	if math.Float64bits(a)>>32 >= 0x3FEF3333 {
		return math.Copysign(rightHi-(2*(s+float64(s*r))-rightLo), x)
	}
	w := upperHalf(s)
	c := (t - w*w) / (s + w)
	return math.Copysign(rightHi/2-((float64(2*s*r)-(rightLo-2*c))-(rightHi/2-2*w)), x)
}

// Acos is Math.acos.
func Acos(x float64) float64 {
	switch a := math.Abs(x); {
	case !(a < 1):
		return math.Acos(x)
	case a < 0.5:
		return rightHi - (x - (rightLo - float64(x*arcsineRatio(x*x))))
	}
	z := (1 - math.Abs(x)) * 0.5
	s := math.Sqrt(z)
	correction := float64(arcsineRatio(z) * s)
	if x < 0 {
		return math.Pi - 2*(s+(correction-rightLo))
	}
	w := upperHalf(s)
	return 2 * (w + (correction + (z-w*w)/(s+w)))
}

// Atan is Math.atan.
func Atan(x float64) float64 {
	a := math.Abs(x)
	var base wide
	switch {
	case math.IsNaN(x), a < 0x1p-29:
		return x
	case a < 0.4375:
	case a < 0.6875:
		a, base = (2*a-1)/(2+a), wide{4.63647609000806093515e-01, 2.26987774529616870924e-17}
	case a < 1.1875:
		a, base = (a-1)/(a+1), wide{rightHi / 2, rightLo / 2}
	case a < 2.4375:
		a, base = (a-1.5)/(1+float64(1.5*a)), wide{9.82793723247329054082e-01, 1.39033110312309984516e-17}
	default:
		a, base = -1/a, wide{rightHi, rightLo}
	}
	z := a * a
	w := z * z
	odd := float64(z * horner(w, 3.33333333333329318027e-01, 1.42857142725034663711e-01, 9.09088713343650656196e-02,
		6.66107313738753120669e-02, 4.97687799461593236017e-02, 1.62858201153657823623e-02))
	even := float64(w * horner(w, -1.99999999998764832476e-01, -1.11111104054623557880e-01, -7.69187620504482999495e-02,
		-5.83357013379057348645e-02, -3.65315727442169155270e-02))
	return math.Copysign(base.hi-((float64(a*(odd+even))-base.lo)-a), x)
}

// Atan2 is Math.atan2.
func Atan2(y, x float64) float64 {
	if x == 0 || y == 0 || !finite(x) || !finite(y) {
		return math.Atan2(y, x)
	}
	z := Atan(math.Abs(y / x))
	if x < 0 {
		z = math.Pi - (z - 2*rightLo)
	}
	return math.Copysign(z, y)
}

// strictExp is StrictMath.exp for an argument of at least ln(2)/2, on which the hyperbolic functions build.
func strictExp(x float64) float64 {
	if x > 7.09782712893383973096e+02 {
		return math.Inf(1)
	}
	k := math.Trunc(float64(math.Log2E*x) + 0.5)
	hi, lo := x-k*6.93147180369123816490e-01, float64(k*1.90821492927058770002e-10)
	r := hi - lo
	t := r * r
	c := r - float64(t*horner(t, 1.66666666666666019037e-01, -2.77777777770155933842e-03, 6.61375632143793436117e-05,
		-1.65339022054652515390e-06, 4.13813679705723846039e-08))
	return math.Ldexp(1-((lo-(r*c)/(2-c))-hi), int(k))
}

// halfExp is exp(a)/2 for a large a, without overflowing early.
func halfExp(a float64) float64 {
	if math.Float64bits(a)>>32 < 0x40862E42 {
		return 0.5 * strictExp(a)
	}
	w := strictExp(0.5 * a)
	return 0.5 * w * w
}

// Sinh is Math.sinh.
func Sinh(x float64) float64 {
	a := math.Abs(x)
	t := math.Expm1(a)
	switch {
	case !finite(x), a < 0x1p-28:
		return x
	case a < 1:
		return math.Copysign(0.5*(2*t-t*t/(t+1)), x)
	case a < 22:
		return math.Copysign(0.5*(t+t/(t+1)), x)
	}
	return math.Copysign(halfExp(a), x)
}

// Cosh is Math.cosh.
func Cosh(x float64) float64 {
	switch a := math.Abs(x); {
	case !finite(x):
		return a
	case math.Float64bits(a)>>32 < 0x3FD62E43:
		t := math.Expm1(a)
		return 1 + t*t/(2*(1+t))
	case a < 22:
		t := strictExp(a)
		return 0.5*t + 0.5/t
	default:
		return halfExp(a)
	}
}

// Tanh is Math.tanh.
func Tanh(x float64) float64 {
	switch a := math.Abs(x); {
	case math.IsNaN(x), a < 0x1p-55:
		return x
	case a < 1:
		t := math.Expm1(-2 * a)
		return math.Copysign(-t/(t+2), x)
	case a < 22:
		return math.Copysign(1-2/(math.Expm1(2*a)+2), x)
	}
	return math.Copysign(1, x)
}
