package typeinfo

import (
	"regexp"

	"tableplay/grammar/source"
)

// unqualifyCreations turns outer.new Inner(..) into new Inner(..), since a static class cannot be made the first way.
func (e ClassEditor) unqualifyCreations() []source.Edit {
	qualified := regexp.MustCompile(`((?:new\s+\w+\(\)|\w+)\s*\.\s*)new\s+` + regexp.QuoteMeta(SimpleName(e.Class.Name)) + `\b`)
	var edits []source.Edit
	for _, match := range qualified.FindAllStringSubmatchIndex(e.Text, -1) {
		edits = append(edits, source.Replace(source.Range{Start: match[2], End: match[3]}, ""))
	}
	return edits
}
