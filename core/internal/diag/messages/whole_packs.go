//go:build packs

package messages

import "tableplay/internal/pack"

var wholeEntries = map[string]*Entry{}

// whole returns an entry with all its texts and examples. The browser's engine embeds only the English sentences, which
// stand in if the rest cannot be downloaded.
func whole(entry *Entry) *Entry {
	if wholeEntries[entry.Code] == nil {
		data, err := pack.File("messages", entry.Code+".txtar")
		if err != nil {
			return entry
		}
		wholeEntries[entry.Code] = parseEntry(entry.Code, data)
	}
	return wholeEntries[entry.Code]
}
