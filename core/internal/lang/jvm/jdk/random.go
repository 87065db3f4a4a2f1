package jdk

import (
	"fmt"
	"math"

	"tableplay/core/internal/java/javamath"
	"tableplay/core/internal/java/javanum"
	"tableplay/core/internal/lang/jvm/host"
)

type random struct {
	*javanum.Random
	// spare is the second of a pair of Gaussian values, if it has not been taken.
	spare *float64
}

func (*random) JavaClass() string { return "java.util.Random" }

// Clone implements [host.Cloner].
func (r *random) Clone() host.Native {
	state := *r.Random
	return &random{&state, r.spare}
}

func (r *random) gaussian() float64 {
	if spare := r.spare; spare != nil {
		r.spare = nil
		return *spare
	}
	for {
		x, y := 2*r.Double()-1, 2*r.Double()-1
		if s := x*x + y*y; s < 1 && s != 0 {
			scale := math.Sqrt(-2 * javamath.Log(s) / s)
			r.spare = new(y * scale)
			return x * scale
		}
	}
}

// unseeded returns the job's one generator, seeded by the request, for all that Java seeds by chance.
func unseeded(c *host.Call) *random {
	shared := host.JobState[random](c.Machine)
	if shared.Random == nil {
		shared.Random = javanum.NewRandom(c.Job.Request.Options.Seed)
	}
	return shared
}

func randomClasses() []host.Class {
	declare := func(prefix string) func(m *host.Members) {
		return func(m *host.Members) { declareRandom(m, prefix) }
	}
	return []host.Class{
		class("java.util.Random", declare("")),
		class("java.util.concurrent.ThreadLocalRandom", declare("")),
		class("scala.util.Random", declare("static ")),
		class("org.apache.commons.lang3.RandomUtils", declare("static ")),
		class("java.lang.Math", func(m *host.Members) {
			pure(m, "static random() double", func(c *host.Call) host.Value { return unseeded(c).Double() })
		}),
		class("java.util.UUID", func(m *host.Members) {
			pure(m, "static randomUUID() UUID", func(c *host.Call) host.Value {
				high, low := uint64(unseeded(c).Long()), uint64(unseeded(c).Long())
				text := fmt.Sprintf("%08x-%04x-4%03x-%04x-%012x", high>>32, high>>16&0xffff, high&0xfff, low>>48&0x3fff|0x8000,
					low&(1<<48-1))
				return host.Enum{Class: "java.util.UUID", Name: text}
			})
		}),
	}
}

func declareRandom(m *host.Members, prefix string) {
	of := func(c *host.Call) *random {
		if own, ok := c.Receiver.(*random); ok {
			return own
		}
		return unseeded(c)
	}
	pure(m, "new(); static current() Random", func(c *host.Call) host.Value {
		return &random{Random: javanum.NewRandom(unseeded(c).Long())}
	})
	pure(m, "new(long)", func(c *host.Call) host.Value { return &random{Random: javanum.NewRandom(c.Long(0))} })
	pure(m, prefix+"nextInt() int", func(c *host.Call) host.Value { return of(c).Int() })
	pure(m, prefix+"nextLong() long", func(c *host.Call) host.Value { return of(c).Long() })
	pure(m, prefix+"nextDouble() double", func(c *host.Call) host.Value { return of(c).Double() })
	pure(m, prefix+"nextFloat() float", func(c *host.Call) host.Value { return float32(uint32(of(c).Int())>>8) / (1 << 24) })
	pure(m, prefix+"nextBoolean() boolean", func(c *host.Call) host.Value { return of(c).Int() < 0 })
	pure(m, prefix+"nextGaussian() double", func(c *host.Call) host.Value { return of(c).gaussian() })
	m.Methods(prefix+"nextInt(int) int;"+prefix+"nextInt(int, int) int", func(c *host.Call) (host.Value, error) {
		from, until := int32(0), int32(c.Int(len(c.Args)-1))
		if len(c.Args) == 2 {
			from = int32(c.Int(0))
		}
		if until-from <= 0 {
			return nil, illegalArgument("bound must be positive")
		}
		return from + of(c).Below(until-from), nil
	})
}
