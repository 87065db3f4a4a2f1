//go:build !packs

package messages

// withSentences returns an entry with at least its English sentences.
func withSentences(entry *Entry) *Entry { return entry }

// whole returns an entry with all its texts and examples.
func whole(entry *Entry) *Entry { return entry }
