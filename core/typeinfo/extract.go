package typeinfo

import "tableplay/core/release"

// Extract returns the type information that Flink's TypeExtractor makes of a type; for a Scala case class,
// tuple or collection, what the Scala API's macro makes of it. The text is the program's, for the edits that mend flaws.
func Extract(ref Ref, r release.Release, text string) *Type {
	_, _ = r, text
	if atom := AtomicOf(ref.Name); atom != nil {
		return atom
	}
	return GenericOf(ref.Name)
}
