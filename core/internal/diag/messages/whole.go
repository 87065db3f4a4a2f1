//go:build !packs

package messages

// whole returns an entry with all its texts and examples.
func whole(entry *Entry) *Entry { return entry }
