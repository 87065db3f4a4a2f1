package value

import (
	"slices"
	"strconv"
	"strings"
)

// bitmap is a BITMAP, held as the text that it prints as.
type bitmap string

func (b bitmap) String() string { return string(b) }

// Bitmap returns the BITMAP of some integers, of which it keeps the lower 32 bits as unsigned numbers. It changes the slice.
func Bitmap(members []int) Value {
	for i, member := range members {
		members[i] = int(uint32(member))
	}
	slices.Sort(members)
	var text []byte
	for _, member := range slices.Compact(members) {
		text = append(strconv.AppendInt(text, int64(member), 10), ',')
	}
	return Opaque(bitmap("{" + strings.TrimSuffix(string(text), ",") + "}"))
}

// Members returns the numbers of a BITMAP, ascending.
func (v Value) Members() (members []int) {
	for digits := range strings.SplitSeq(strings.Trim(v.Object().String(), "{}"), ",") {
		if member, err := strconv.Atoi(digits); err == nil {
			members = append(members, member)
		}
	}
	return members
}
