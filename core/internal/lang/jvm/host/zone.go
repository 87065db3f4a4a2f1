package host

import (
	"cmp"
	"time"

	"tableplay/core/api"
	"tableplay/core/internal/data/typeinfo"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/java/javatime"
	"tableplay/core/internal/session"
)

// defaultZone is the JVM's time zone, once it has been looked up.
type defaultZone struct {
	Zone
	isAssumed bool
}

func (m *Machine) defaultZone() *defaultZone {
	zone := JobState[defaultZone](m)
	if zone.Location == nil {
		zone.ID = cmp.Or(m.Job.Options.JVMTimeZone, "UTC")
		zone.Location, _ = javatime.ZoneID(zone.ID) // the request has been checked
		zone.isAssumed = m.Job.Options.JVMTimeZone == ""
	}
	return zone
}

// DefaultZone returns the JVM's time zone, for a call whose result depends on it. If nobody set it, the answer says so.
func (c *Call) DefaultZone() Zone {
	zone := c.defaultZone()
	if zone.isAssumed {
		zone.isAssumed = false
		c.Job.Assume(session.Assumption{Kind: api.AssumedZone, Text: diag.Say("assumed.jvm-zone", "zone", zone.ID), Range: c.Range})
	}
	return zone.Zone
}

// SetDefaultZone is TimeZone.setDefault.
func (m *Machine) SetDefaultZone(zone Zone) {
	*m.defaultZone() = defaultZone{Zone: zone}
	m.Job.Options.JVMTimeZone = zone.ID
}

// IsOldDate reports whether a class is java.util.Date or one of its three heirs, which show an instant in the JVM's zone.
func IsOldDate(class string) bool {
	return class == typeinfo.SQLTimestamp.Class || class == typeinfo.SQLDate.Class || class == typeinfo.SQLTime.Class ||
		class == typeinfo.UtilDate.Class
}

// Showing returns the date or time of a class that shows a local time.
func (m *Machine) Showing(class string, local time.Time) Temporal {
	if IsOldDate(class) {
		local = javatime.InZone(local, m.defaultZone().Location)
	}
	return Temporal{class, local}
}
