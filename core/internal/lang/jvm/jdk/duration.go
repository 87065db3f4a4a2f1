package jdk

import (
	"math"
	"strings"
	"time"

	"tableplay/core/internal/diag"
	"tableplay/core/internal/lang/jvm/host"
)

// units are the units of fixed length, as java.time and TimeUnit name them.
var units = []struct {
	name, timeUnit string
	size           time.Duration
}{
	{"Nanos", "NANOSECONDS", time.Nanosecond}, {"Micros", "MICROSECONDS", time.Microsecond},
	{"Millis", "MILLISECONDS", time.Millisecond},
	{"Seconds", "SECONDS", time.Second}, {"Minutes", "MINUTES", time.Minute}, {"Hours", "HOURS", time.Hour},
	{"Days", "DAYS", 24 * time.Hour}, {"Weeks", "", 7 * 24 * time.Hour},
}

// unitSize returns the length of a unit, or 0 for months and years.
func unitSize(name string) time.Duration {
	for _, unit := range units {
		if unit.name == name || unit.timeUnit == name {
			return unit.size
		}
	}
	return 0
}

// unitName returns "Days" for ChronoUnit.DAYS.
func unitName(v host.Value) string {
	name := as[host.Enum](v).Name
	if name == "" {
		return ""
	}
	return name[:1] + strings.ToLower(name[1:])
}

// longestDuration is short of the greatest int64 by more than a float64 can be out.
const longestDuration = 9.22e18

// durationOf returns base + amount * size. Java's durations reach further than Go's.
func durationOf(base time.Duration, amount int64, size time.Duration) (host.Value, error) {
	if max(math.Abs(float64(amount)*float64(size)), math.Abs(float64(base)+float64(amount)*float64(size))) > longestDuration {
		return nil, diag.Unsupported("Duration > 292 years")
	}
	return base + time.Duration(amount)*size, nil
}

func durationClasses() []host.Class {
	value := func(m *host.Members) {
		on(m, "getValue() int", func(e host.Enum, _ *host.Call) host.Value { return int32(e.Ordinal + 1) })
	}
	return []host.Class{
		class("java.time.Duration", declareDuration, "Comparable"),
		class("java.time.Period", declarePeriod),
		class("java.util.concurrent.TimeUnit", declareTimeUnit, "Enum"),
		class("java.time.temporal.ChronoUnit", func(m *host.Members) {
			m.Enum("NANOS", "MICROS", "MILLIS", "SECONDS", "MINUTES", "HOURS", "DAYS", "WEEKS", "MONTHS", "YEARS")
			m.Method("between(Temporal, Temporal) long", func(c *host.Call) (host.Value, error) {
				span := timeOf(c.Arg(1)).Sub(timeOf(c.Arg(0)))
				if size := unitSize(unitName(c.Receiver)); size > 0 && span.Abs() < longestDuration {
					return int64(span / size), nil
				}
				return nil, diag.Unsupported("ChronoUnit.%s.between", host.ToString(c.Receiver))
			})
		}, "Enum"),
		class("java.time.DayOfWeek", func(m *host.Members) {
			m.Enum("MONDAY", "TUESDAY", "WEDNESDAY", "THURSDAY", "FRIDAY", "SATURDAY", "SUNDAY")
			value(m)
		}, "Enum"),
		class("java.time.Month", func(m *host.Members) {
			m.Enum("JANUARY", "FEBRUARY", "MARCH", "APRIL", "MAY", "JUNE", "JULY", "AUGUST", "SEPTEMBER", "OCTOBER", "NOVEMBER",
				"DECEMBER")
			value(m)
		}, "Enum"),
	}
}

func declareDuration(m *host.Members) {
	declareComparable(m)
	m.Constant("ZERO", time.Duration(0))
	for _, unit := range units {
		m.Method("static of"+unit.name+"(long) Duration", func(c *host.Call) (host.Value, error) {
			return durationOf(0, c.Long(0), unit.size)
		})
		on(m, "to"+unit.name+"() long", func(d time.Duration, _ *host.Call) host.Value { return int64(d / unit.size) })
		m.Method("plus"+unit.name+"(long) Duration", func(c *host.Call) (host.Value, error) {
			return durationOf(as[time.Duration](c.Receiver), c.Long(0), unit.size)
		})
		m.Method("minus"+unit.name+"(long) Duration", func(c *host.Call) (host.Value, error) {
			return durationOf(as[time.Duration](c.Receiver), c.Long(0), -unit.size)
		})
	}
	m.Method("static parse(String) Duration", func(c *host.Call) (host.Value, error) {
		clock, ok := strings.CutPrefix(strings.ToLower(c.Text(0)), "pt")
		if d, err := time.ParseDuration(clock); ok && err == nil && clock != "0" {
			return d, nil
		}
		return nil, diag.Unsupported("Duration.parse(%.40q)", c.Text(0))
	})
	m.Method("static of(long, ChronoUnit) Duration", func(c *host.Call) (host.Value, error) {
		if size := unitSize(unitName(c.Arg(1))); size > 0 {
			return durationOf(0, c.Long(0), size)
		}
		return nil, diag.Unsupported("Duration.of(%s)", host.ToString(c.Arg(1)))
	})
	m.Method("static ofSeconds(long, long) Duration", func(c *host.Call) (host.Value, error) {
		return durationOf(time.Duration(c.Long(1)), c.Long(0), time.Second)
	})
	m.Method("static between(Temporal, Temporal) Duration", func(c *host.Call) (host.Value, error) {
		return durationOf(timeOf(c.Arg(1)).Sub(timeOf(c.Arg(0))), 0, 0) // Sub stops at the longest duration
	})
	on(m, "getSeconds() long", func(d time.Duration, _ *host.Call) host.Value { return int64(math.Floor(d.Seconds())) })
	m.Method("plus(Duration) Duration", func(c *host.Call) (host.Value, error) {
		return durationOf(as[time.Duration](c.Receiver), 1, as[time.Duration](c.Arg(0)))
	})
	m.Method("minus(Duration) Duration", func(c *host.Call) (host.Value, error) {
		return durationOf(as[time.Duration](c.Receiver), -1, as[time.Duration](c.Arg(0)))
	})
	m.Method("multipliedBy(long) Duration", func(c *host.Call) (host.Value, error) {
		return durationOf(0, c.Long(0), as[time.Duration](c.Receiver))
	})
	on(m, "negated() Duration", func(d time.Duration, _ *host.Call) host.Value { return -d })
}

func declarePeriod(m *host.Members) {
	n := func(c *host.Call, i int) int32 { return int32(c.Long(i)) }
	pure(m, "static of(int, int, int) Period", func(c *host.Call) host.Value {
		return host.Period{Years: n(c, 0), Months: n(c, 1), Days: n(c, 2)}
	})
	pure(m, "static ofYears(int) Period", func(c *host.Call) host.Value { return host.Period{Years: n(c, 0)} })
	pure(m, "static ofMonths(int) Period", func(c *host.Call) host.Value { return host.Period{Months: n(c, 0)} })
	pure(m, "static ofDays(int) Period", func(c *host.Call) host.Value { return host.Period{Days: n(c, 0)} })
	m.Constant("ZERO", host.Period{})
}

func declareTimeUnit(m *host.Members) {
	var names []string
	convert := func(c *host.Call, to time.Duration) int64 {
		from := unitSize(as[host.Enum](c.Receiver).Name)
		switch n, factor := c.Long(0), int64(from/to); {
		case factor == 0:
			return n / int64(to/max(from, 1))
		case n > math.MaxInt64/factor:
			return math.MaxInt64
		case n < math.MinInt64/factor:
			return math.MinInt64
		default:
			return n * factor
		}
	}
	for _, unit := range units[:len(units)-1] {
		names = append(names, unit.timeUnit)
		pure(m, "to"+unit.name+"(long) long", func(c *host.Call) host.Value { return convert(c, unit.size) })
	}
	m.Enum(names...)
	pure(m, "sleep(long)", func(c *host.Call) host.Value { return sleep(c, convert(c, time.Millisecond)) })
}
