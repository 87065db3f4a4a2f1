package jdk

import "tableplay/core/host"

func stringClasses() []host.Class { return []host.Class{class(host.StringClass, nil)} }
func numberClasses() []host.Class {
	return []host.Class{class("java.lang.Integer", nil), class("java.lang.Long", nil), class("java.lang.Double", nil)}
}
func decimalClasses() []host.Class                                { return nil }
func timeClasses() []host.Class                                   { return nil }
func collectionClasses() []host.Class                             { return nil }
func jsonClasses() []host.Class                                   { return nil }
func scalaClasses() []host.Class                                  { return nil }
func format(*host.Call, string, []host.Value) (host.Value, error) { return nil, nil }
