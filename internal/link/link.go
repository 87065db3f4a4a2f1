// Package link is the format of share links: a playground's whole state in a URL's fragment.
//
// Links are for ever. A version that was once written must be read by every later release, as the links in
// testdata/frozen.jsonl are. docs/links.md describes the format.
package link

import (
	"bytes"
	"compress/zlib"
	"encoding/base64"
	"encoding/json"
	"errors"
	"io"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"tableplay/core/api"
	"tableplay/core/release"
)

const (
	// Version is the version that Encode writes, and the newest that Decode reads.
	Version = 1
	// MaxFragmentBytes is what Chromium, the strictest browser, takes in an address, less room for the site's.
	MaxFragmentBytes = 2_000_000
	// MaxStateBytes bounds a state as JSON, however well it compresses.
	MaxStateBytes = 8 << 20
)

// Encode returns the fragment, without its "#", that holds a state. Its errors are of the type [*Error].
func Encode(state api.State) (string, error) {
	if err := validate(state); err != nil {
		return "", err
	}
	var text, packed bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(state); err != nil {
		return "", err
	}
	if text.Len() > MaxStateBytes {
		return "", refuse(TooMuch, MaxStateBytes>>20)
	}
	// The level is a valid one, and a buffer takes all that is written to it.
	packer, _ := zlib.NewWriterLevel(&packed, zlib.BestCompression)
	_, _ = packer.Write(bytes.TrimSpace(text.Bytes()))
	_ = packer.Close()
	fragment := "v" + strconv.Itoa(Version) + "." + base64.RawURLEncoding.EncodeToString(packed.Bytes())
	if len(fragment) > MaxFragmentBytes {
		return "", refuse(TooLong, MaxFragmentBytes/1_000_000)
	}
	return fragment, nil
}

// Decode returns the state that a link or its fragment holds. Its errors are of the type [*Error].
func Decode(link string) (api.State, error) {
	var state api.State
	if len(link) > 2*MaxFragmentBytes {
		return state, refuse(TooLong, MaxFragmentBytes/1_000_000)
	}
	version, payload, ok := split(link)
	switch {
	case !ok:
		return state, refuse(Foreign)
	case version > Version:
		return state, refuse(Newer, version)
	}
	text, err := inflate(payload)
	if err != nil {
		return state, err
	}
	if !bytes.HasPrefix(text, []byte("{")) || json.Unmarshal(text, &state) != nil {
		return api.State{}, refuse(Damaged)
	}
	return state, validate(state)
}

// Is reports whether text is meant as a link or a fragment, sound or not.
func Is(text string) bool {
	_, _, ok := split(text)
	return ok
}

// Short takes the address of a short link apart, without the parameters that sites add to it. Site ends in a slash.
func Short(address string) (site, id string, ok bool) {
	if Is(address) {
		return "", "", false
	}
	if end := strings.IndexAny(address, "?#"); end >= 0 {
		address = address[:end]
	}
	at := strings.LastIndex(address, "/s/")
	if at < 0 {
		return "", "", false
	}
	return address[:at+1], strings.TrimSuffix(address[at+len("/s/"):], "/"), true
}

// split takes a link apart, undoing what mail and chat programs do to one: escapes, line breaks, trailing punctuation.
func split(link string) (version int, payload string, ok bool) {
	if unescaped, err := url.PathUnescape(link); err == nil {
		link = unescaped
	}
	// WordPress appends "#?secret=..", and trackers their parameters, without a look at what the address ends in.
	link, _, _ = strings.Cut(link, "#?")
	fragment := strings.Join(strings.Fields(link[strings.IndexByte(link, '#')+1:]), "")
	head, payload, found := strings.Cut(fragment, ".")
	if end := strings.IndexAny(payload, "#?&"); end >= 0 {
		payload = payload[:end]
	}
	digits, versioned := strings.CutPrefix(head, "v")
	version, err := strconv.Atoi(digits)
	return version, strings.TrimRight(payload, `=.,;:!?)]>"'。`), found && versioned && err == nil && version >= 1
}

func inflate(payload string) ([]byte, error) {
	var text []byte
	unpacker, err := zlib.NewReader(base64.NewDecoder(base64.RawURLEncoding, strings.NewReader(payload)))
	if err == nil {
		text, err = io.ReadAll(io.LimitReader(unpacker, MaxStateBytes+1))
	}
	corrupt, isCorrupt := errors.AsType[base64.CorruptInputError](err)
	switch {
	case len(text) > MaxStateBytes:
		return nil, refuse(TooMuch, MaxStateBytes>>20)
	case errors.Is(err, io.ErrUnexpectedEOF), isCorrupt && corrupt == 0 && len(payload)%4 == 1, strings.HasSuffix(payload, "…"):
		return nil, refuse(CutOff)
	case err != nil:
		return nil, refuse(Damaged)
	}
	return text, nil
}

// validate refuses a state that the playground cannot show.
func validate(state api.State) error {
	if _, known := release.Parse(state.Release); !known && state.Release != "" {
		return refuse(BadSetting, "release", state.Release)
	}
	if !state.Language.IsKnown() {
		return refuse(BadSetting, "language", state.Language)
	}
	if state.Position != nil && *state.Position < 0 {
		return refuse(BadSetting, "position", *state.Position)
	}
	for _, stream := range state.Streams {
		if stream.Attachment != 0 {
			return refuse(BadSetting, "attachment", stream.Attachment)
		}
	}
	for _, event := range state.Events {
		if !slices.Contains([]api.EventKind{api.RecordEvent, api.WatermarkEvent, api.ClockEvent, api.EndEvent}, event.Kind) {
			return refuse(BadSetting, "kind", event.Kind)
		}
	}
	return nil
}
