//go:build packs

package messages

import "tableplay/internal/pack"

// The browser's engine embeds the everyday phrases in English, and of any other entry only its header.

var unpacked = map[[2]string]*Entry{}

// withSentences returns an entry with at least its English sentences.
func withSentences(entry *Entry) *Entry {
	if len(entry.Texts) > 0 {
		return entry
	}
	return fromPack("english", entry)
}

// whole returns an entry with all its texts and examples.
func whole(entry *Entry) *Entry { return fromPack("messages", entry) }

// fromPack returns the entry as it is if the pack cannot be downloaded.
func fromPack(name string, entry *Entry) *Entry {
	key := [2]string{name, entry.Code}
	if unpacked[key] == nil {
		text, err := pack.File(name, entry.Code+".txtar")
		if err != nil {
			return entry
		}
		unpacked[key] = parseEntry(entry.Code, []byte(text))
	}
	return unpacked[key]
}
