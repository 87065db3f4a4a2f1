package types

import (
	"testing"

	"tableplay/core/release"
)

func TestSerializableKeepsFieldNames(t *testing.T) {
	got := RowOf(Field{"MY_STRING", String()}).Serializable(release.Default)
	if got != "ROW<`MY_STRING` VARCHAR(2147483647)>" {
		t.Errorf("got %s", got)
	}
}
