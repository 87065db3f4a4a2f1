package jdk

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"tableplay/core/internal/data/typeinfo"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/java/javatime"
	"tableplay/core/internal/lang/jvm/host"
)

const (
	temporalClass      = "java.time.temporal.Temporal"
	instantClass       = "java.time.Instant"
	localDateClass     = "java.time.LocalDate"
	localTimeClass     = "java.time.LocalTime"
	localDateTimeClass = "java.time.LocalDateTime"
	zonedClass         = "java.time.ZonedDateTime"
	offsetClass        = "java.time.OffsetDateTime"
)

func timeClasses() []host.Class {
	classes := []host.Class{class(temporalClass, declareTemporal, "TemporalAccessor", "Comparable"),
		class(host.ZoneClass, declareZone),
		class("java.time.ZoneOffset", declareZone, host.ZoneClass), class("java.util.TimeZone", declareZone, host.ZoneClass)}
	for _, name := range []string{instantClass, localDateClass, localTimeClass, localDateTimeClass, zonedClass, offsetClass} {
		classes = append(classes, class(name, func(m *host.Members) { declareFactories(m, name) }, temporalClass))
	}
	return slices.Concat(classes, durationClasses(), dateClasses())
}

// temporal returns the value of a class that a time gives, dropping the parts that the class lacks.
func temporal(class string, t time.Time) host.Temporal {
	switch class {
	case zonedClass, offsetClass:
	case localDateTimeClass:
		t = javatime.WallClock(t)
	case localDateClass:
		t = time.Date(t.Year(), t.Month(), t.Day(), 0, 0, 0, 0, time.UTC)
	case localTimeClass:
		t = time.Date(1970, 1, 1, t.Hour(), t.Minute(), t.Second(), t.Nanosecond(), time.UTC)
	default:
		t = t.UTC()
	}
	return host.Temporal{Class: class, Time: t}
}

func timeOf(v host.Value) time.Time { return as[host.Temporal](v).Time }

func locationOf(v host.Value) *time.Location {
	if zone := as[host.Zone](v); zone.Location != nil {
		return zone.Location
	}
	return time.UTC
}

// isoLayouts are the texts that each class's parse takes. A fraction may follow any seconds.
var isoLayouts = map[string][]string{
	localDateClass:     {time.DateOnly},
	localTimeClass:     {time.TimeOnly, "15:04"},
	localDateTimeClass: {"2006-01-02T15:04:05", "2006-01-02T15:04"},
	instantClass:       {time.RFC3339},
	offsetClass:        {time.RFC3339, "2006-01-02T15:04Z07:00"},
	zonedClass:         {time.RFC3339, "2006-01-02T15:04Z07:00"},
}

func parseISO(class, text string) (host.Value, error) {
	for _, layout := range isoLayouts[class] {
		if t, err := time.Parse(layout, text); err == nil {
			return temporal(class, t), nil
		}
	}
	// Where Java stops is where the text first leaves the form of the layout.
	shape, at := strings.NewReplacer("Z07:00", "Z").Replace(isoLayouts[class][0]), 0
	isDigit := func(b byte) bool { return '0' <= b && b <= '9' }
	for at < len(text) && at < len(shape) && (isDigit(text[at]) && isDigit(shape[at]) || text[at] == shape[at]) {
		at++
	}
	for at > 0 && at < len(shape) && isDigit(shape[at]) && isDigit(shape[at-1]) {
		at--
	}
	return nil, host.Throw(javatime.DateTimeParseException, "Text '%s' could not be parsed at index %d", text, at)
}

func ofFields(class string, c *host.Call) (host.Value, error) {
	fields := [...]int{1970, 1, 1, 0, 0, 0, 0}
	first, zone := 0, time.UTC
	if class == localTimeClass {
		first = 3
	}
	for i, arg := range c.Args {
		if month, ok := arg.Value.(host.Enum); ok {
			arg.Value = int32(month.Ordinal + 1)
		}
		if n, ok := host.Integer(arg.Value); ok && first+i < len(fields) {
			fields[first+i] = int(n)
		} else if _, ok := arg.Value.(host.Zone); ok {
			zone = locationOf(arg.Value)
		}
	}
	t := time.Date(fields[0], time.Month(fields[1]), fields[2], fields[3], fields[4], fields[5], fields[6], time.UTC)
	if [...]int{t.Year(), int(t.Month()), t.Day(), t.Hour(), t.Minute(), t.Second(), t.Nanosecond()} != fields {
		return nil, diag.Unsupported("%s", c.Job.Code(c.Range))
	}
	return temporal(class, javatime.InZone(t, zone)), nil
}

func declareFactories(m *host.Members, class string) {
	gives := ") " + class
	pure(m, "static now("+gives+"; static now(ZoneId"+gives, func(c *host.Call) host.Value {
		if len(c.Args) == 0 && class != instantClass {
			return temporal(class, time.UnixMilli(c.Now()).In(c.DefaultZone().Location))
		}
		return temporal(class, time.UnixMilli(c.Now()).In(locationOf(c.Arg(0))))
	})
	m.Method("static parse(String"+gives, func(c *host.Call) (host.Value, error) { return parseISO(class, c.Text(0)) })
	m.Method("static parse(String, DateTimeFormatter"+gives, func(c *host.Call) (host.Value, error) {
		return as[formatter](c.Arg(1)).parse(class, c.Text(0))
	})
	m.Method("static of(int, Object..."+gives, func(c *host.Call) (host.Value, error) { return ofFields(class, c) })
	pure(m, "static of(LocalDate, LocalTime"+gives, func(c *host.Call) host.Value { return combine(c.Arg(0), c.Arg(1)) })
	pure(m, "static of(LocalDateTime, ZoneId"+gives, func(c *host.Call) host.Value {
		return temporal(class, javatime.InZone(timeOf(c.Arg(0)), locationOf(c.Arg(1))))
	})
	pure(m, "static ofInstant(Instant, ZoneId"+gives+"; static from(Temporal"+gives, func(c *host.Call) host.Value {
		if len(c.Args) == 1 {
			return temporal(class, timeOf(c.Arg(0)))
		}
		return temporal(class, timeOf(c.Arg(0)).In(locationOf(c.Arg(1))))
	})
	pure(m, "static ofEpochMilli(long"+gives, func(c *host.Call) host.Value { return temporal(class, time.UnixMilli(c.Long(0))) })
	pure(m, "static ofEpochSecond(long"+gives+"; static ofEpochSecond(long, long"+gives+";"+
		"static ofEpochSecond(long, long, ZoneId"+gives,
		func(c *host.Call) host.Value {
			return temporal(class, time.Unix(c.Long(0), c.Long(1)).In(locationOf(c.Arg(2))))
		})
	pure(m, "static ofEpochDay(long"+gives, func(c *host.Call) host.Value { return temporal(class, javatime.Date(c.Long(0))) })
	pure(m, "static ofSecondOfDay(long"+gives, func(c *host.Call) host.Value {
		return temporal(class, time.Unix(c.Long(0), 0).UTC())
	})
	pure(m, "static ofNanoOfDay(long"+gives, func(c *host.Call) host.Value {
		return temporal(class, time.Unix(0, c.Long(0)).UTC())
	})
	epoch := time.Unix(0, 0).UTC()
	m.Constant("EPOCH", temporal(class, epoch))
	if class == localTimeClass {
		m.Constant("MIDNIGHT", temporal(class, epoch))
		m.Constant("MIN", temporal(class, epoch))
		m.Constant("NOON", temporal(class, epoch.Add(12*time.Hour)))
		m.Constant("MAX", temporal(class, epoch.Add(-1)))
	}
}

func combine(date, clock host.Value) host.Value {
	return temporal(localDateTimeClass, timeOf(date).Add(timeOf(clock).Sub(time.Unix(0, 0))))
}

// shift adds so many of a unit, named as in plusDays.
func shift(t host.Temporal, amount int64, unit string) host.Value {
	months := map[string]int64{"Months": 1, "Years": 12}[unit] * amount
	if size := unitSize(unit); size >= 24*time.Hour && t.Class == zonedClass { // which keeps its time of day
		return temporal(t.Class, javatime.InZone(timeOf(shift(temporal(localDateTimeClass, t.Time), amount, unit)), t.Time.Location()))
	} else if size >= time.Second {
		return temporal(t.Class, time.Unix(t.Time.Unix()+amount*int64(size/time.Second),
			int64(t.Time.Nanosecond())).In(t.Time.Location()))
	} else if size > 0 {
		return temporal(t.Class, t.Time.Add(time.Duration(amount)*size))
	}
	first := t.Time.AddDate(0, 0, 1-t.Time.Day()).AddDate(0, int(months), 0)
	return temporal(t.Class, first.AddDate(0, 0, min(t.Time.Day(), javatime.DaysIn(first.Year(), first.Month()))-1))
}

func declareTemporal(m *host.Members) {
	declareComparable(m)
	of := func(signatures string, do func(t time.Time, c *host.Call) host.Value) {
		pure(m, signatures, func(c *host.Call) host.Value { return do(timeOf(c.Receiver), c) })
	}
	fields := map[string]func(time.Time) int{
		"Year": time.Time.Year, "DayOfMonth": time.Time.Day, "DayOfYear": time.Time.YearDay, "Hour": time.Time.Hour,
		"Minute": time.Time.Minute,
		"Second": time.Time.Second, "Nano": time.Time.Nanosecond, "MonthValue": func(t time.Time) int { return int(t.Month()) },
	}
	for name, field := range fields {
		of("get"+name+"() int", func(t time.Time, _ *host.Call) host.Value { return int32(field(t)) })
	}
	of("getDayOfWeek() DayOfWeek", func(t time.Time, _ *host.Call) host.Value {
		return host.Enum{Class: "java.time.DayOfWeek", Name: strings.ToUpper(t.Weekday().String()),
			Ordinal: (int(t.Weekday()) + 6) % 7}
	})
	for sign, verb := range map[int64]string{1: "plus", -1: "minus"} {
		for _, unit := range []string{"Nanos", "Millis", "Seconds", "Minutes", "Hours", "Days", "Weeks", "Months", "Years"} {
			on(m, verb+unit+"(long) Self", func(t host.Temporal, c *host.Call) host.Value { return shift(t, sign*c.Long(0), unit) })
		}
		m.Method(verb+"(long, ChronoUnit) Self", func(c *host.Call) (host.Value, error) {
			t, unit := as[host.Temporal](c.Receiver), unitName(c.Arg(1))
			size := unitSize(unit)
			if t.Class == instantClass && (size == 0 || size > 24*time.Hour) || t.Class == localDateClass && size > 0 && size < 24*time.Hour {
				return nil, host.Throw(unsupportedTemporal, "Unsupported unit: %s", unit)
			}
			return shift(t, sign*c.Long(0), unit), nil
		})
		on(m, verb+"(Duration) Self", func(t host.Temporal, c *host.Call) host.Value {
			return shift(t, sign*int64(as[time.Duration](c.Arg(0))), "Nanos")
		})
	}
	for _, class := range []string{localDateClass, localTimeClass, localDateTimeClass, instantClass, offsetClass, zonedClass} {
		of("to"+typeinfo.SimpleName(class)+"() "+class, func(t time.Time, _ *host.Call) host.Value { return temporal(class, t) })
	}
	located := func(c *host.Call) time.Time {
		t := as[host.Temporal](c.Receiver)
		if t.Class == localDateTimeClass || t.Class == localDateClass {
			return javatime.InZone(t.Time, locationOf(c.Arg(0)))
		}
		return t.Time.In(locationOf(c.Arg(0)))
	}
	pure(m, "atZone(ZoneId) ZonedDateTime; withZoneSameInstant(ZoneId) ZonedDateTime; atStartOfDay(ZoneId) ZonedDateTime",
		func(c *host.Call) host.Value { return temporal(zonedClass, located(c)) })
	pure(m, "atOffset(ZoneId) OffsetDateTime", func(c *host.Call) host.Value { return temporal(offsetClass, located(c)) })
	pure(m, "toInstant(ZoneId) Instant", func(c *host.Call) host.Value { return temporal(instantClass, located(c)) })
	pure(m, "toEpochSecond(ZoneId...) long; getEpochSecond() long", func(c *host.Call) host.Value { return located(c).Unix() })
	of("toEpochMilli() long", func(t time.Time, _ *host.Call) host.Value { return t.UnixMilli() })
	of("toEpochDay() long", func(t time.Time, _ *host.Call) host.Value { return javatime.FloorDiv(t.UnixMilli(), javatime.Day) })
	of("toSecondOfDay() int", func(t time.Time, _ *host.Call) host.Value { return int32(t.Unix()) })
	of("atStartOfDay() LocalDateTime", func(t time.Time, _ *host.Call) host.Value { return temporal(localDateTimeClass, t) })
	pure(m, "atTime(LocalTime) LocalDateTime", func(c *host.Call) host.Value { return combine(c.Receiver, c.Arg(0)) })
	m.Method("atTime(int, int...) LocalDateTime", func(c *host.Call) (host.Value, error) {
		clock, err := ofFields(localTimeClass, c)
		return combine(c.Receiver, clock), err
	})
	on(m, "truncatedTo(ChronoUnit) Self", func(t host.Temporal, c *host.Call) host.Value {
		return temporal(t.Class, javatime.InZone(javatime.WallClock(t.Time).Truncate(unitSize(unitName(c.Arg(0)))), t.Time.Location()))
	})
	on(m, "withNano(int) Self", func(t host.Temporal, c *host.Call) host.Value {
		return shift(t, c.Long(0)-int64(t.Time.Nanosecond()), "Nanos")
	})
	of("isBefore(Temporal) boolean", func(t time.Time, c *host.Call) host.Value { return t.Before(timeOf(c.Arg(0))) })
	of("isAfter(Temporal) boolean", func(t time.Time, c *host.Call) host.Value { return t.After(timeOf(c.Arg(0))) })
	m.Method("format(DateTimeFormatter) String", func(c *host.Call) (host.Value, error) {
		return as[formatter](c.Arg(0)).format(c.Receiver)
	})
}

func declareZone(m *host.Members) {
	m.Constant("UTC", host.Zone{ID: "Z", Location: time.UTC})
	pure(m, "static systemDefault() ZoneId; static getDefault() ZoneId", func(c *host.Call) host.Value { return c.DefaultZone() })
	pure(m, "static setDefault(ZoneId)", func(c *host.Call) host.Value {
		c.SetDefaultZone(host.Zone{ID: cmp.Or(as[host.Zone](c.Arg(0)).ID, "UTC"), Location: locationOf(c.Arg(0))})
		return nil
	})
	m.Method("static of(String) ZoneId", func(c *host.Call) (host.Value, error) {
		location, ok := javatime.ZoneID(c.Text(0))
		if !ok {
			return nil, host.Throw("java.time.zone.ZoneRulesException", "Unknown time-zone ID: %s", c.Text(0))
		}
		zone := zoneOf(c.Text(0), location)
		zone.Place = c.Mapped(0).Origin()
		return zone, nil
	})
	pure(m, "static ofHours(int) ZoneId", func(c *host.Call) host.Value { return zoneOf("+", time.FixedZone("", c.Int(0)*60*60)) })
	pure(m, "static getTimeZone(String) ZoneId", func(c *host.Call) host.Value {
		location, _ := javatime.TimeZone(c.Text(0))
		return zoneOf(c.Text(0), location)
	})
	pure(m, "toZoneId() ZoneId", receiver)
	on(m, "getId() String", func(z host.Zone, _ *host.Call) host.Value { return z.ID })
}

// zoneOf spells an offset in full, as Java does.
func zoneOf(id string, location *time.Location) host.Zone {
	if location == nil {
		location = time.UTC
	}
	if strings.HasPrefix(id, "+") || strings.HasPrefix(id, "-") {
		id = time.Unix(0, 0).In(location).Format("Z07:00")
	}
	return host.Zone{ID: id, Location: location}
}
