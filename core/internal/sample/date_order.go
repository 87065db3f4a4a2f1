package sample

import (
	"time"

	"tableplay/core/internal/java/javatime"
)

// dateOrders is a set of the orders in which three numbers can make a date. The empty set says nothing of the order.
type dateOrders uint8

const (
	dayFirst dateOrders = 1 << iota
	monthFirst
	yearFirst
)

// orderNames holds the values of the option dateOrder, by their bits.
var orderNames = []string{"dmy", "mdy", "ymd"}

func orderNamed(name string) dateOrders {
	for bit, known := range orderNames {
		if known == name {
			return 1 << bit
		}
	}
	return 0
}

func (o dateOrders) names() (names []string) {
	for bit, name := range orderNames {
		if o&(1<<bit) != 0 {
			names = append(names, name)
		}
	}
	return names
}

// narrowedBy returns the orders that also fit one more date. A date that fits none of them is a bad value, and changes nothing.
func (o dateOrders) narrowedBy(other dateOrders) dateOrders {
	switch {
	case o == 0:
		return other
	case o&other == 0:
		return o
	}
	return o & other
}

// fullYear takes a year of two digits as spreadsheets do.
func fullYear(year int) int {
	if year < 50 {
		return 2000 + year
	}
	return 1900 + year
}

// inOrder returns the moment with its three numbers read in one order.
func (m moment) inOrder(order dateOrders) moment {
	switch first, second, third := m.numbers[0], m.numbers[1], m.numbers[2]; order {
	case dayFirst:
		m.day, m.month, m.year = first, second, third
	case monthFirst:
		m.month, m.day, m.year = first, second, third
	default:
		m.year, m.month, m.day = first, second, third
	}
	if m.shortYear {
		m.year = fullYear(m.year)
	}
	return m
}

// withOrders returns the moment with those of the orders that make it a date, and read in the first of them.
func (m moment) withOrders(orders dateOrders) moment {
	m.orders = 0
	for order := yearFirst; order > 0; order >>= 1 {
		if reading := m.inOrder(order); orders&order != 0 && reading.isOnCalendar() {
			m = reading
			m.orders |= order
		}
	}
	return m
}

func (m moment) isOnCalendar() bool {
	return m.month >= 1 && m.month <= 12 && m.day >= 1 && m.day <= javatime.DaysIn(m.year, time.Month(m.month))
}

// settleOrder reads a date in the file's order. It refuses one that still has two meanings.
func (c *conventions) settleOrder(m moment, to *leaf, text string) (moment, *problem) {
	if c.orders != 0 {
		m = m.withOrders(m.orders & c.orders)
	}
	if m.orders == 0 {
		return m, notA(to, text)
	}
	for order := dayFirst; order <= yearFirst; order <<= 1 {
		if m.orders&order != 0 && m.inOrder(order) != m {
			return m, ambiguity("dateOrder", m.orders.names(), "sample-data.date-order", "value", text)
		}
	}
	return m, nil
}
