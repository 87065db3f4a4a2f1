//go:build !js

package charset

import "golang.org/x/text/encoding/htmlindex"

func lookUp(label string) (Encoding, bool) {
	codec, err := htmlindex.Get(label)
	if err != nil {
		return Encoding{}, false
	}
	name, err := htmlindex.Name(codec)
	return Encoding{name, codec}, err == nil
}
