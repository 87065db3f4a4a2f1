package jdk

import (
	"strings"
	"time"

	"tableplay/core/internal/data/typeinfo"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/java/javatime"
	"tableplay/core/internal/lang/jvm/host"
)

// dateClasses are the dates of java.sql and java.util, and the two formatters.
func dateClasses() []host.Class {
	utilDate := typeinfo.UtilDate.Class
	return []host.Class{
		class(typeinfo.SQLDate.Class, declareSQL(typeinfo.SQLDate.Class, localDateClass), utilDate),
		class(typeinfo.SQLTime.Class, declareSQL(typeinfo.SQLTime.Class, localTimeClass), utilDate),
		class(typeinfo.SQLTimestamp.Class, declareSQL(typeinfo.SQLTimestamp.Class, localDateTimeClass), utilDate),
		class(utilDate, declareDate, "Comparable"),
		class(utilDate, func(m *host.Members) { declareDateFactories(m, utilDate) }),
		class("java.util.Calendar", func(m *host.Members) {
			pure(m, "static getInstance() Calendar", func(c *host.Call) host.Value {
				return temporal("java.util.Calendar", time.UnixMilli(c.Now()))
			})
			pure(m, "getTimeInMillis() long", func(c *host.Call) host.Value { return timeOf(c.Receiver).UnixMilli() })
			pure(m, "getTime() java.util.Date", func(c *host.Call) host.Value { return dateAt(c, utilDate, timeOf(c.Receiver)) })
		}),
		class(formatter{}.JavaClass(), declareFormatter),
		class((*dateFormat).JavaClass(nil), declareDateFormat, "DateFormat"),
		class("org.apache.commons.lang3.time.FastDateFormat", declareDateFormat),
	}
}

// dateAt returns the date of java.util or java.sql for an instant.
func dateAt(c *host.Call, class string, instant time.Time) host.Temporal {
	return host.Temporal{Class: class, Time: instant.In(c.DefaultZone().Location)}
}

// instantOf returns the instant of a date. That of a java.sql one may have been made from a local time.
func instantOf(c *host.Call, t host.Temporal) time.Time {
	return t.Time.In(c.DefaultZone().Location)
}

func declareDateFactories(m *host.Members, class string) {
	pure(m, "new(long)", func(c *host.Call) host.Value { return dateAt(c, class, time.UnixMilli(c.Long(0))) })
	pure(m, "new()", func(c *host.Call) host.Value { return dateAt(c, typeinfo.UtilDate.Class, time.UnixMilli(c.Now())) })
	pure(m, "static from(Instant) "+class, func(c *host.Call) host.Value { return dateAt(c, class, timeOf(c.Arg(0))) })
}

func declareDate(m *host.Members) {
	declareComparable(m)
	on(m, "getTime() long", func(t host.Temporal, c *host.Call) host.Value { return instantOf(c, t).UnixMilli() })
	on(m, "getNanos() int", func(t host.Temporal, _ *host.Call) host.Value { return int32(t.Time.Nanosecond()) })
	on(m, "toInstant() Instant", func(t host.Temporal, c *host.Call) host.Value { return temporal(instantClass, instantOf(c, t)) })
	on(m, "before(Object) boolean", func(t host.Temporal, c *host.Call) host.Value { return t.Time.Before(timeOf(c.Arg(0))) })
	on(m, "after(Object) boolean", func(t host.Temporal, c *host.Call) host.Value { return t.Time.After(timeOf(c.Arg(0))) })
}

func declareSQL(class, local string) func(*host.Members) {
	return func(m *host.Members) {
		declareDateFactories(m, class)
		simple := typeinfo.SimpleName(local)
		pure(m, "static valueOf("+simple+") "+class, func(c *host.Call) host.Value { return c.Showing(class, timeOf(c.Arg(0))) })
		on(m, "to"+simple+"() "+local, func(t host.Temporal, _ *host.Call) host.Value { return temporal(local, t.Time) })
		m.Method("static valueOf(String) "+class, func(c *host.Call) (host.Value, error) {
			text, message := c.Text(0), ""
			switch local {
			case localTimeClass:
				text = "1970-01-01 " + text
			case localDateClass:
				text += " 00:00:00"
			default:
				text, message = strings.TrimSpace(text), "Timestamp format must be yyyy-mm-dd hh:mm:ss[.fffffffff]"
			}
			t, failure := javatime.ParseTimestamp(text)
			if failure != nil || strings.Count(text, ":") != 2 || strings.Count(text, " ") != 1 {
				return nil, illegalArgument("%s", message)
			}
			return c.Showing(class, t), nil
		})
	}
}

// formatter is a DateTimeFormatter. Without a pattern it is one of the ISO ones.
type formatter struct {
	pattern *javatime.Pattern
	zone    *time.Location
	// text is the pattern as it was written, if it was.
	text string
}

func (formatter) JavaClass() string { return "java.time.format.DateTimeFormatter" }

func (f formatter) parse(class, text string) (host.Value, error) {
	if f.pattern == nil {
		return parseISO(class, text)
	}
	t, stated, failure := f.pattern.ParseZoned(text)
	if failure != nil {
		return nil, catchable(failure)
	}
	if err := f.checkParses(class, text, t); err != nil {
		return nil, err
	}
	switch {
	case class != instantClass && class != zonedClass && class != offsetClass:
	case stated != nil:
		t = javatime.InZone(t, stated)
	case f.zone == nil:
		return nil, diag.Unsupported("%s.parse(text, pattern)", typeinfo.SimpleName(class))
	default:
		t = javatime.InZone(t, f.zone)
	}
	return temporal(class, t), nil
}

func (f formatter) format(v host.Value) (host.Value, error) {
	t := as[host.Temporal](v)
	if f.pattern == nil {
		return nil, diag.Unsupported("DateTimeFormatter.ISO.format")
	}
	if err := f.checkFormats(t.Class); err != nil {
		return nil, err
	}
	if f.zone != nil && !strings.HasPrefix(t.Class, "java.time.Local") {
		t.Time = t.Time.In(f.zone)
	}
	return orThrow(f.pattern.Format(javatime.WallClock(t.Time)))
}

// checkLocale refuses a pattern that has words or weeks in it, for any language but English.
func checkLocale(locale host.Value, pattern string) error {
	name := as[host.Enum](locale).Name
	if strings.HasPrefix(name, "CHIN") && (strings.Contains(pattern, "MMM") || strings.ContainsAny(pattern, "EaGzwWe")) {
		return diag.Unsupported("Locale.%s", name)
	}
	return nil
}

func declareFormatter(m *host.Members) {
	m.Method("static ofPattern(String, Locale...) DateTimeFormatter", func(c *host.Call) (host.Value, error) {
		if err := checkLocale(c.Arg(1), c.Text(0)); err != nil {
			return nil, err
		}
		pattern, failure := javatime.OfPattern(c.Text(0))
		return orThrow(formatter{pattern: pattern, text: c.Text(0)}, failure)
	})
	for _, name := range []string{"LOCAL_DATE", "LOCAL_TIME", "LOCAL_DATE_TIME", "DATE", "DATE_TIME", "INSTANT",
		"OFFSET_DATE_TIME"} {
		m.Constant("ISO_"+name, formatter{})
	}
	basic, _ := javatime.OfPattern("uuuuMMdd")
	m.Constant("BASIC_ISO_DATE", formatter{pattern: basic})
	on(m, "withZone(ZoneId) DateTimeFormatter", func(f formatter, c *host.Call) host.Value {
		return formatter{f.pattern, locationOf(c.Arg(0)), f.text}
	})
	m.Method("withLocale(Locale) DateTimeFormatter", func(c *host.Call) (host.Value, error) {
		return c.Receiver, checkLocale(c.Arg(0), "MMM")
	})
	m.Method("format(Temporal) String", func(c *host.Call) (host.Value, error) {
		return as[formatter](c.Receiver).format(c.Arg(0))
	})
}

// dateFormat is a SimpleDateFormat.
type dateFormat formatter

func (*dateFormat) JavaClass() string { return "java.text.SimpleDateFormat" }

// Clone implements [host.Cloner].
func (f *dateFormat) Clone() host.Native { return new(*f) }

// zoneFor returns the zone that the format was given, or else the JVM's.
func (f *dateFormat) zoneFor(c *host.Call) *time.Location {
	if f.zone == nil {
		return c.DefaultZone().Location
	}
	return f.zone
}

func declareDateFormat(m *host.Members) {
	m.Methods("new(String, Locale...); static getInstance(String) SimpleDateFormat", func(c *host.Call) (host.Value, error) {
		if err := checkLocale(c.Arg(1), c.Text(0)); err != nil {
			return nil, err
		}
		pattern, failure := javatime.SimpleDateFormat(c.Text(0))
		return orThrow(&dateFormat{pattern: pattern}, failure)
	})
	on(m, "setTimeZone(ZoneId)", func(f *dateFormat, c *host.Call) host.Value {
		f.zone = locationOf(c.Arg(0))
		return nil
	})
	m.Method("parse(String) java.util.Date", func(c *host.Call) (host.Value, error) {
		f := as[*dateFormat](c.Receiver)
		millis, ok, failure := f.pattern.ParseLeniently(c.Text(0), f.zoneFor(c))
		if failure != nil {
			return nil, catchable(failure)
		} else if !ok {
			return nil, host.Throw("java.text.ParseException", `Unparseable date: "%s"`, c.Text(0))
		}
		return dateAt(c, typeinfo.UtilDate.Class, time.UnixMilli(millis)), nil
	})
	m.Method("format(Object) String", func(c *host.Call) (host.Value, error) {
		f, t := as[*dateFormat](c.Receiver), timeOf(c.Arg(0))
		if millis, ok := host.Integer(c.Arg(0)); ok {
			t = time.UnixMilli(millis)
		}
		return orThrow(f.pattern.Format(t.In(f.zoneFor(c))))
	})
}
