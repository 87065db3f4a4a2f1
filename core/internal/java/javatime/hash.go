package javatime

import "time"

// DateHash is LocalDate.hashCode. That of a LocalDateTime is its date's XOR its time's.
func DateHash(at time.Time) int32 {
	year, month, day := at.Date()
	return int32(year&^0x7ff ^ (year<<11 + int(month)<<6 + day))
}

// TimeHash is LocalTime.hashCode.
func TimeHash(at time.Time) int32 {
	sinceMidnight := at.Sub(at.Truncate(24 * time.Hour))
	return int32(sinceMidnight ^ sinceMidnight>>32)
}
