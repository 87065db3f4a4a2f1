// Package jdk is the part of the JDK, of Scala's library and of the usual JSON libraries that pasted jobs use, as natives.
//
// A method that is not declared here is unsupported, never a compile error. Nothing touches the world: files, sockets
// and the environment are foreign, the clock is simulated, and random numbers follow the request's seed.
//
// [Classes] lists them all. Each declare function gives the members of one class, through the helpers in this file.
package jdk

import (
	"slices"

	"tableplay/core/internal/lang/jvm/host"
)

// Classes returns the natives. Scala's come first for a Scala program, since its List is not Java's.
func Classes(scala bool) []host.Class {
	java := slices.Concat(objectClasses(), systemClasses(), stringClasses(), numberClasses(), decimalClasses(), timeClasses(),
		collectionClasses(), jsonClasses())
	if scala {
		return append(scalaClasses(), java...)
	}
	return java
}

// as returns a value as the Go type that its declaration promises. Null gives the zero value.
func as[T any](v host.Value) T {
	typed, _ := v.(T)
	return typed
}

// pure declares a method that cannot fail.
func pure(m *host.Members, signatures string, do func(c *host.Call) host.Value) {
	m.Methods(signatures, func(c *host.Call) (host.Value, error) { return do(c), nil })
}

// linear is pure for a method that reads its receiver and its arguments through, which counts as work.
func linear(m *host.Members, signatures string, do func(c *host.Call) host.Value) {
	m.Methods(signatures, func(c *host.Call) (host.Value, error) { return do(c), spendOnOperands(c) })
}

func spendOnOperands(c *host.Call) error {
	units := host.Weigh(c.Receiver)
	for i := range c.Args {
		units += host.Weigh(c.Args[i].Value)
	}
	return c.Spend(units)
}

// on declares a method that cannot fail, of a receiver of a known Go type.
func on[T any](m *host.Members, signatures string, do func(this T, c *host.Call) host.Value) {
	m.Methods(signatures, func(c *host.Call) (host.Value, error) { return do(as[T](c.Receiver), c), nil })
}

func receiver(c *host.Call) host.Value { return c.Receiver }

func nothing(*host.Call) host.Value { return nil }

func class(name string, declare func(*host.Members), extends ...string) host.Class {
	return host.Class{Name: name, Declare: declare, Extends: extends}
}

func illegalArgument(format string, args ...any) error {
	return host.Throw("java.lang.IllegalArgumentException", format, args...)
}

// firstUnknown returns an Unknown among the values, or nil.
func firstUnknown(values ...host.Value) *host.Unknown {
	for _, v := range values {
		if unknown, ok := v.(*host.Unknown); ok {
			return unknown
		}
	}
	return nil
}
