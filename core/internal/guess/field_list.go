package guess

import (
	"slices"

	"tableplay/grammar/jvm"
)

// scanFieldList notes the names that a conversion, and an as(..) straight after it, give to a stream's fields.
func (k *Clues) scanFieldList(call *jvm.Call) {
	var renamed [][]string
	if inner, ok := call.X.(*jvm.Call); ok && call.Name.Name == "as" {
		renamed, call = wordsOf(call.Args), inner
	}
	stream, fields := conversionOf(call)
	variable := streamOrigin(stream)
	items := wordsOf(fields)
	// A Schema may put its columns in any order, so the names after it say nothing of the fields.
	if variable == "" || k.FieldLists[variable] != nil || len(items) == 0 && len(fields) > 0 {
		return
	}
	for i := range items {
		if len(items[i]) > 1 {
			items[i] = append(items[i][:1], slices.DeleteFunc(items[i][1:], isFieldListKeyword)...)
		}
	}
	for i, names := range renamed {
		if i == len(items) {
			items = append(items, nil)
		}
		items[i] = append(items[i], names...)
	}
	for i, names := range items {
		if len(names) == 0 {
			items[i] = []string{""}
		}
	}
	k.FieldLists[variable] = items
}

func isFieldListKeyword(word string) bool {
	return word == "as" || word == "rowtime" || word == "proctime"
}
